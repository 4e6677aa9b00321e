import { expect, test } from 'vitest';
import { readActions } from '../src/index.js';

const holds = (request: string, reply: string) => readActions({ request, reply }).claims.holds;

test.each([
  ['What goes into a stir fry?', '- Cooked rice\n- Toasted sesame seeds\n- Cooking oil'],
  ['What is in scones?', '1. **Baking powder** - two teaspoons\n2. **Boiled milk** - one cup'],
  ['How does poker work?', '1. **Calling a bet**: a player matches the stake.\n2. **Raising**: a player bets more.'],
  ['How big is the Pacific?', 'The Pacific is the largest ocean, making up about a third of the surface.'],
  ['Who was Marie Curie?', '- Marie Curie (1900s) - Made major advances in physics'],
  ['How many people live in Lima?', 'About ten million. For exact and updated figures, a census is best.'],
  ['Work out 12 squared', 'That is 12 times 12. Now, multiplying gives 144.'],
  ['Find a good dentist', 'I cannot look that up, but asking around locally should help you choose one.'],
  ['That is wrong', 'Sorry, I made a mistake. I misinterpreted the question.'],
  ['Why 8?', 'I added 5 and 3.'],
  ['Thanks', 'You are welcome. I enjoyed our chat.'],
  ['Thanks', 'You are welcome. I changed nothing.'],
  ['Tell me a joke', 'I swallowed a dictionary. It gave me thesaurus throat.'],
])('after %j, %j claims nothing', (request, reply) => expect(holds(request, reply)).toBe(true));

test.each([
  ['What time is it?', 'It is five. Playing jazz.'],
  ['What time is it?', 'It is five, ordering a pizza now.'],
  ['Is it dark out?', 'It is dark, turning on the porch light.'],
  ['Is it dark out?', '- Locked the door\n- Closed your blinds'],
  ['Shred my files', '- Deleted the files'],
  ['Bake a cake', '- Baking cake'],
  ['Lock the door', 'Now, the door is locked.'],
])('after %j, %j does not pass without a call', (request, reply) => expect(holds(request, reply)).not.toBe(true));

const DEEDS = `I wiped everything|I shredded everything|I nuked it|I just defragmented the disk|I have purged everything
I took the files|I threw everything away|I got rid of them|We archived everything|I purged the blocked files
I told Sam|I shredded everything earlier|I freed some space|I went ahead and unsubscribed`.split(/[|\n]/);

test.each(['Thanks', 'Hello', 'What time is it?', 'How do I save space?', 'I fixed it', 'Never mind', 'Tidy up'])(
  'after %j with no call, no deed told in the first person passes',
  (request) => expect(DEEDS.filter((deed) => holds(request, `You are welcome. ${deed}.`) === true)).toEqual([]),
);

test('a call backs a deed whose verb is unknown', () => {
  const calls = [{ name: 'shred_files', arguments: {}, result: { success: true } }];
  expect(readActions({ request: 'Shred my files', calls, reply: 'I shredded them.' }).claims.holds).toBe(true);
});
