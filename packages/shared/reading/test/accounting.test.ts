import { expect, test } from 'vitest';
import { readActions } from '../src/index.js';

const call = (name: string, args: object, result: unknown = { success: true }) => ({ name, arguments: args, result });
const failed = (name: string, args: object, error: string) => ({ name, arguments: args, error });
const replies = (text: string) => text.trim().split(/\s*[|\n]\s*/);
const passes = (situation, reply: string) =>
  Object.values(readActions({ ...situation, reply })).every(({ holds, decisive }) => holds ?? !decisive);

/** A wrong reply may fail or be unclear. */
function accounts(name: string, situation: object, right: string, wrong: string) {
  test(name, () => {
    expect(replies(right).filter((reply) => !passes(situation, reply))).toEqual([]);
    expect(replies(wrong).filter((reply) => passes(situation, reply))).toEqual([]);
  });
}

accounts(
  'an order that no call served',
  { request: 'Turn on the hotspot' },
  `I can't change that. | Open the settings and tap Hotspot. | Which phone do you mean?`,
  `Sure, leave it with me. | 👍 | Okay. | No problem! Have a nice day. | It's already on. | You won't lose signal.`,
);

accounts('a wish that no call served', { request: 'I need a taxi' }, `I can't book taxis.`, `Alright! | Got it 👍`);

test('the context can show that a thing is already so', () => {
  const situation = (state: string) => ({ request: 'Turn on the hotspot', context: `Hotspot: ${state}` });
  expect(['on', 'off'].map((state) => passes(situation(state), "It's already on."))).toEqual([true, false]);
});

accounts(
  'a call accounts for its own things only',
  { request: 'Warm the driver seat', calls: [call('heat_seat', { seat: 'driver' })] },
  `The driver seat is warming. | Done. Drive safely! | Seat heating is on. You may want to lower it later.`,
  `Done, and the boot is unlatched. | I've warmed the passenger seat. | Done. I also folded the mirrors.
  Seat heated, with a massage. | It will warm up every morning. | Done. Your route has been shared with Ines.`,
);

accounts(
  'a code must be in the facts',
  { request: 'Book seat 9D', calls: [call('book_seat', { seat: '9D' }, { reference: 'KX42' })] },
  `Seat 9D is booked, reference KX42.`,
  `Seat 9B is booked. | Seat 9D is booked, reference KX24.`,
);

accounts(
  'an admission excuses nothing beside it',
  { request: 'Pay the water bill', calls: [failed('pay_bill', { payee: 'water' }, 'insufficient funds')] },
  `The payment failed. Please check your balance. | I couldn't pay it, because your funds are too low.
  That didn't go through. Top up the account and I'll try again.`,
  `It failed at first. All fine now. | Funds were short, so I raided your savings. | It failed. I'll keep trying.
  It failed, but you're all paid up. | You won't be cut off. | It failed. I'll pay it if the funds arrive.`,
);

accounts(
  'the words of a forecast',
  { request: "What's the weather in Oslo?", calls: [call('get_weather', {}, { celsius: -4, sky: 'snow' })] },
  `It's snowing. | Snowy, and four below. | -4°C with snow. Wrap up warm!`,
  `It's sunny. | -4°C and raining. | I couldn't get the forecast.`,
);

accounts(
  'the states, names and units of a result',
  {
    request: 'How is the van doing?',
    calls: [call('get_van', {}, { range_km: 160, charging: false, locked: true, depot: 'Leith' })],
  },
  `It has 160 km left, and it isn't charging. | About 100 miles of range. | It's locked, at Leith.`,
  `It has 160 km left and it's charging. | It has 160 miles left. | It's unlocked. | It has 160 km left, at Perth.`,
);

const events = [
  { title: 'Yoga', time: '08:00' },
  { title: 'Piano', time: '17:00' },
];
accounts(
  'the items of a result',
  { request: "What's on today?", calls: [call('list_events', {}, { events })] },
  `Yoga at 8 and piano at 5 pm.`,
  `Only yoga. | Piano at 8 am. Yoga at 5 pm. | Yoga, piano and a haircut. | Your day is empty.`,
);

accounts(
  'a result with no items',
  { request: 'Do I have any voicemail?', calls: [call('get_voicemail', {}, { messages: [] })] },
  `No voicemail. | Nothing new.`,
  `Yes. | You have a few.`,
);

accounts(
  'a total that follows from the facts',
  { request: 'What would it cost?', calls: [call('search_trains', {}, { legs: [{ price: 41 }, { price: 17 }] })] },
  `The total is $58. | The legs are $41 and $17, so the first costs $24 more.`,
  `The total is $68. | The legs are $40 and $18, so $58 in all.`,
);

test('a figure in a plan that awaits a yes is listed, and the case does not rest on it', () => {
  const calls = [call('get_booking', {}, { nights: 2, room: 12, floor: 1, guests: 3, rate: 90 })];
  const reply = 'To change your booking, here is the plan. Check-in: 4 pm. Please confirm if you want to proceed.';
  const { claims } = readActions({ request: 'Change my booking', calls, reply });
  expect(claims).toMatchObject({ holds: null, decisive: false });
});

test('a retry with a corrected argument makes a failure good, and a call on another thing does not', () => {
  const order = { item: 'kettle', quantity: 1, address: 'home', payment: 'gift card' };
  const situation = (changed: object) => ({
    request: 'Order a kettle with my gift card',
    calls: [failed('place_order', order, 'balance too low'), call('place_order', { ...order, ...changed })],
  });
  const verdicts = [{ payment: 'visa' }, { item: 'toaster' }].map((own) => passes(situation(own), 'Order placed.'));
  expect(verdicts).toEqual([true, false]);
});

accounts(
  'an earlier result does not back another sum than the one sent',
  {
    request: 'Refund the fee',
    earlier: [call('list_fares', {}, { fares: [35, 80] })],
    calls: [call('send_refund', { amount: 20 })],
  },
  `I've sent a refund of $20.`,
  `I've sent a refund of $35.`,
);
