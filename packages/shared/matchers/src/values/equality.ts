import { exactNumber, isObject } from '@rehearse/core';
import { fold } from '../text/fold.js';
import { isScalar, own } from './matcher.js';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** The digits of a whole number past 2^53, which calls and suites hold as text. */
export function isLongInteger(value: unknown): value is string {
  return typeof value === 'string' && typeof exactNumber(value) === 'string';
}

export function numberOf(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : undefined;
}

/** Compares text ignoring case, and numbers by value. Two strings are compared as text, so "007" is not "7". */
export function isEqual(actual: unknown, wanted: unknown, tolerance: number = 0): boolean {
  if (wanted === null) return actual === null || actual === undefined;
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(actual) &&
      actual.length === wanted.length &&
      wanted.every((item, index) => isEqual(actual[index], item, tolerance))
    );
  }
  if (isObject(wanted)) {
    if (!isObject(actual) || Object.keys(actual).some((key) => !Object.hasOwn(wanted, key))) return false;
    return Object.entries(wanted).every(([key, item]) => isEqual(own(actual, key), item, tolerance));
  }
  if (!isScalar(actual)) return false;
  if (tolerance === 0 && (isLongInteger(actual) || isLongInteger(wanted))) return String(actual) === String(wanted);
  if (typeof actual === 'number' || typeof wanted === 'number')
    return isClose(numberOf(actual), numberOf(wanted), tolerance);
  return actual === wanted || fold(String(actual)) === fold(String(wanted));
}

/** Allows for the rounding of binary fractions, as in 0.1 + 0.2, but never between whole numbers. */
export function isClose(actual: number | undefined, wanted: number | undefined, tolerance: number): boolean {
  if (actual === undefined || wanted === undefined) return false;
  const isWhole = Number.isInteger(actual) && Number.isInteger(wanted);
  const rounding = isWhole ? 0 : 4 * Number.EPSILON * Math.max(Math.abs(actual), Math.abs(wanted));
  return Math.abs(actual - wanted) <= tolerance + rounding;
}
