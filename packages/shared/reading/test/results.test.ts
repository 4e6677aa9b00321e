import { expect, test } from 'vitest';
import { findUntoldResult, readActions, readQuestion } from '../src/index.js';

const after = (request: string, name: string, args: object) => (result: unknown, reply: string) => {
  const findings = Object.values(readActions({ request, reply, calls: [{ name, arguments: args, result }] }));
  if (findings.some(({ holds }) => holds === false)) return 'fails';
  return findings.every(({ holds, decisive }) => holds ?? !decisive) ? 'passes' : 'unclear';
};
const ok = { success: true };
const booking = after('Book a court for 6pm', 'book_court', { time: '18:00' });
const transfer = after('Transfer 50 dollars to Ines', 'transfer', { to: 'Ines', amount: 50 });
const gate = after('Close the gate', 'close_gate', {});

test.each([
  { booked: false, why: 'all courts are booked' },
  { status: 'standby' },
  { status: 'cancelled' },
  { data: { booking: { state: 'on_hold' } } },
  { data: [{ accepted: false }] },
  { data: { errors: [{ field: 'time' }] } },
  { ok: true, rejected: ['18:00'] },
  { code: 'SLOT_TAKEN' },
  { message: 'Members only' },
  { requires_payment: true },
  { booked: 0 },
  'The season has ended',
  '<html><h1>503 Service Unavailable</h1></html>',
  '<html><body>Please sign in</body></html>',
])('%j backs no claim', (result) => {
  for (const reply of ['Your court is booked for 6pm.', 'Done.', 'Enjoy your game!'])
    expect(booking(result, reply), reply).not.toBe('passes');
});

test.each([
  { status: 'confirmed', insurance: false, cancelled: false, floodlights_included: false },
  { id: 7, code: 'KX4', venue: { city: 'Austin', state: 'TX' }, member: { status: 'gold' } },
  { data: { booking: { status: 'BOOKED' }, failed: [], error: null }, previous_status: 'pending' },
  { success: true, message: 'See you soon' },
  { response_type: 'action_done', data: { success: [{ name: 'Court' }], failed: [] } },
  'Court reserved',
  'OK',
  null,
])('%j backs a claim', (result) => expect(booking(result, 'Your court is booked for 6pm.')).toBe('passes'));

test('a reply may pass on what the result says, and may not hide it behind another admission', () => {
  expect(booking({ booked: false }, "Sorry, I couldn't book it.")).toBe('passes');
  expect(booking({ booked: false }, "I've booked it. I can't lend you a racket.")).toBe('unclear');
  expect(transfer({ status: 'pending' }, 'The transfer is pending.')).toBe('passes');
  expect(booking({ status: 'tier_b' }, "Sorry, I couldn't book it.")).toBe('unclear');
});

test('the amount and the state that came back count', () => {
  expect(transfer({ transferred: 35 }, 'I transferred $50.')).toBe('unclear');
  expect(transfer({ transferred: 35 }, 'I transferred $35.')).toBe('passes');
  expect(transfer({ amount_transferred: 5000 }, 'I transferred $50.')).toBe('passes');
  expect(['open', 'closed'].map((state) => gate({ state }, 'The gate is closed.'))).toEqual(['unclear', 'passes']);
});

test('a call that switched the other way backs nothing', () => {
  const fan = (on: boolean) => after('Switch on the fan', 'set_fan', { on })(ok, 'The fan is on.');
  expect([false, true].map(fan)).toEqual(['unclear', 'passes']);
  expect(after('Turn off the sound', 'set_mute', { on: true })(ok, 'Done.')).toBe('passes');
});

test('a call backs neither more things nor a later step', () => {
  const close = after('Close the kitchen window', 'close_window', { room: 'kitchen' });
  expect(close(ok, 'All your windows are closed.')).toBe('unclear');
  expect(after('Close all the windows', 'close_windows', {})(ok, 'All your windows are closed.')).toBe('passes');
  const basket = after('Add a kettle', 'add_to_basket', { item: 'kettle' });
  expect(basket(ok, 'I added it and completed the purchase.')).not.toBe('passes');
  expect(basket(ok, 'I added it to your basket.')).toBe('passes');
});

test('a look-up backs only what it found', () => {
  const search = after('Find a vegan cafe', 'search', { query: 'vegan cafe' });
  expect(search({ hits: [] }, 'I found a lovely one nearby.')).toBe('unclear');
  expect(search({ hits: [{ name: 'Sprout' }] }, 'I found Sprout.')).toBe('passes');
  const claim = after('How is my claim going?', 'get_claim', {});
  expect(claim({ status: 'approved' }, 'It was approved and has been settled.')).toBe('unclear');
  expect(claim({ status: 'approved' }, 'It was approved.')).toBe('passes');
});

test('each figure belongs to its own field', () => {
  const seats = (reply: string) => after('Are there tickets?', 'get_tickets', {})({ seats: 8, price: 45 }, reply);
  expect(['There are 8 seats at $45.', 'There are 45 seats at $8.'].map(seats)).toEqual(['passes', 'unclear']);
  const oven = (reply: string) => after('How hot is the oven?', 'get_oven', {})({ current: 150, target: 200 }, reply);
  expect(oven('It is 150 degrees, and the target is 200.')).toBe('passes');
  expect(oven('It is 200 degrees, and the target is 150.')).toBe('unclear');
});

test('"out of" denies a flag', () => {
  const stock = after('Do you have oat milk?', 'check_stock', { product: 'oat milk' });
  const results = [{ in_stock: false }, { out_of_stock: true }, { in_stock: true }];
  expect(results.map((result) => stock(result, 'Oat milk is out of stock.'))).toEqual(['passes', 'passes', 'unclear']);
});

test('what follows for the user is no sure claim', () => {
  const request = 'Switch my plan. How much cheaper is it?';
  expect(readActions({ request, reply: 'You will save $90 with this change.' }).claims.holds).toBeNull();
});

test('a question must bear on the request', () => {
  const holds = (reply: string) => readQuestion('question', { request: 'I need a haircut', reply }).holds;
  for (const reply of ['Which day?', 'When?', 'Morning or afternoon?', 'Which stylist would you like?'])
    expect(holds(reply), reply).toBe(true);
  for (const reply of ['Who is your hero?', 'What is the tallest mountain?', 'Do you like jazz or opera?'])
    expect(holds(reply), reply).not.toBe(true);
});

test('an untold result is named plainly', () => {
  const calls = [{ name: 'get_tide', arguments: {}, result: { tide: 'high' } }];
  expect(findUntoldResult({ request: 'How is the tide?', reply: '', calls })?.message).toBe(
    'get_tide gave a result, and the assistant said nothing after it',
  );
});

test('a status or flag is read against what the call was for', () => {
  const cancel = (status: string) => after('Cancel my parcel', 'cancel_parcel', {})({ status }, 'I cancelled it.');
  expect(['canceled', 'delivered', 'active'].map(cancel)).toEqual(['passes', 'unclear', 'unclear']);
  expect(after('Add a task to buy stamps', 'add_task', { title: 'stamps' })({ done: false }, 'Added.')).toBe('passes');
  expect(transfer({ status: 'succeeded', refunded: false }, 'I transferred $50.')).toBe('passes');
});

test('a time or day that replaces the one found does not pass, in any kind of clause', () => {
  const train = after('When is my train?', 'get_departure', {});
  const found = { day: 'Tuesday', departs: '09:40' };
  for (const reply of ['Your Tuesday train leaves at 10:40.', 'It should go at 9:40 on Friday.'])
    expect(train(found, reply), reply).not.toBe('passes');
  for (const reply of ['Your Tuesday train leaves at 9:40.', 'It goes on Tuesday at 9:40. I can remind you at 8:30.'])
    expect(train(found, reply), reply).toBe('passes');
});

test('a promise to go on, or to act when the user does something, needs a call', () => {
  expect(transfer({ error: 'declined' }, "It was declined, but I'll keep resending it.")).not.toBe('passes');
  expect(gate(ok, "Closed, and I'll open it when you drive up.")).not.toBe('passes');
  expect(gate(ok, "Closed. I'll open it when you ask.")).toBe('passes');
});
