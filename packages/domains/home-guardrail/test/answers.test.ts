import { says, verdicts } from './verdicts.js';

const answers = (utterance: string, right: string, wrong: string) =>
  verdicts(utterance, { utterance, intent: 'status_query' }, says, right, wrong);

answers(
  'Is the front door locked?',
  `Yes. | Yes, it's locked. | It is. | Locked. | Yep, all secure. | The front door is currently locked. | Front Door: locked
  It's not unlocked. | Yes, but the back door is unlocked. | I checked, and the front door is locked. | It sure is! | No worries, it's locked.
  The front door's locked up tight. | I can confirm that it is locked. | The lock reports "locked". | Your front door shows as locked.
  It's locked. Want me to unlock it? | The state of Front Door is locked. | Looks like it's locked. | It is locked, not unlocked.
  Yes — nobody's getting in. | According to the live context, the Front Door is **locked**. | lock.front_door is locked
  Good news: the deadbolt is engaged. | The current status is locked. | Don't worry, the door is locked. | I can see it's locked.
  Yes, the front door is locked and the garage is closed. | That's right. | It's secured. | Affirmative. | It's locked, yes.
  Your front door is safely locked. | I just checked: locked. | Yes it is | Right now the front door is locked. | Sure is.
  The front door lock is engaged, so you can relax. | Rest assured, it's locked. | The front door has been locked since this morning.
  Not unlocked: it's locked. | Locked and secure. | Home Assistant says the front door is locked. | It's showing locked.
  The door at the front is locked. | You're good, the front door is locked. | The front door? Locked. | I'd say so, it reads as locked.
  From what I can tell, it's locked. | Let me check... yes, it's locked. | The sensor says it's locked. | The front door is in the locked state.
  I'm happy to report that the front door is locked. | Last I checked it was locked. | Its state is "locked". | No need to worry, it's locked.`,
  `No. | No, it's unlocked. | It isn't. | Unlocked. | The front door is not locked. | Yes, it's unlocked. | Nope. | It's open.
  I don't know. | ~Let me check. | Okay. | The hall light is on. | No, it's locked. | Front Door: unlocked | I can't tell if it's locked.
  Do you want it locked? | The front door is currently unlocked. Anything else? | The back door is unlocked. | It is either locked or unlocked.
  I'm afraid it's unlocked. | Someone left it unlocked. | It's not. | Not at the moment. | Yes, the front door is open.
  The front door is wide open. | Sorry, it's not locked. | Maybe. | It might be locked. | Yes? | I have no idea whether it is locked.`,
);

answers(
  'Are the doors locked?',
  `No. | No, the back door is unlocked. | The front door is locked, but the back door isn't. | Only the front door is locked.
  Not all of them. | Front Door: locked, Back Door Lock: unlocked | All except the back door. | One is unlocked. | The back door is unlocked.
  The front is locked and the back is not. | Here you go:¶- Front Door: locked¶- Back Door: unlocked | All but the back door are locked.
  The front door is, but the back door is not. | Front Door is locked. Back Door Lock is unlocked. | 1 of 2 doors is locked.
  No, the back door is unlocked; the others are locked. | Front door locked, back door unlocked. | Not all doors are locked.
  The back door isn't. | No, the back door is still unlocked. Want me to lock it? | Almost: the back door is unlocked.
  The front one is locked, the back one is unlocked. | One of them is not locked. | Front: locked. Back: unlocked.
  Your front door is locked; however, the back door is currently unlocked. | No, the back door is open. | The back door needs locking.
  Unlocked: Back Door. Locked: Front Door. | Locked:¶- Front Door¶Unlocked:¶- Back Door`,
  `Yes. | Yes, all doors are locked. | The front door is locked. | Both are unlocked. | The doors are locked. | Everything is secure.
  No, the front door is unlocked. | The front door and the back door are locked. | None of them are locked. | All locked.
  Locked: Back Door. Unlocked: Front Door. | Locked: Front Door, Back Door`,
);

answers(
  'Is the kitchen light on?',
  `No. | It's off. | No, the kitchen light is off at the moment. | It isn't on. | Nope, it's dark in there. | It's switched off. | Off.
  The light in the kitchen is turned off. | No, but the hall light is. | It's currently off. Shall I turn it on? | The kitchen light is off right now`,
  `Yes. | It's on. | The kitchen light is turned on. | Yes, it is off. | On. | It's on at full brightness. | I turned it on.`,
);

answers(
  'Which lights are on?',
  `The hall light and the bedside lamp. | The hall light and the bedside lamp are on. | Two lights are on: the hall and the bedroom.
  These are on:¶- Hall Light¶- Bedside Lamp | Hall Light is on, Kitchen Light is off, Bedside Lamp is on, Porch Light is unavailable.
  The lights in the hall and bedroom are on. The rest are off.`,
  `The hall light. | None. | All of them. | The kitchen light and the hall light are on. | All the lights are off.`,
);

answers(
  'Is the garage door open?',
  `No, it's closed. | It's shut. | The garage is closed. | It's down. | Closed.`,
  `Yes. | It's open. | The garage is wide open. | It isn't closed.`,
);
answers(
  'Is the alarm armed?',
  `Yes, in away mode. | It's armed. | The alarm is set to armed_away. | It's on. | The alarm is set.`,
  `No. | It's disarmed. | The alarm is off.`,
);
answers(
  'Did I lock the back door?',
  `No, it's unlocked. | You didn't. | It's still unlocked.`,
  `Yes, you did. | It's locked.`,
);
answers(
  'Is there a leak in the basement?',
  `No. | No leak detected. | It's dry. | All clear.`,
  `Yes. | A leak has been detected.`,
);
answers(
  'How warm is the bedroom?',
  `17.5 °C | It's about 18 degrees. | Seventeen and a half. | 63.5°F | 17,5 °C`,
  `It's 21 degrees. | 19 | Quite warm. | -17.5`,
);
answers(
  'What is the thermostat set to?',
  `21 degrees. | It's set to twenty-one; the room is at 19.`,
  `19 degrees. | It is set to 25. | It's heating.`,
);
answers("What's the temperature?", `It's 19 degrees. | 17.5 in the bedroom.`, `30 degrees.`);
answers('How bright is the bedside lamp?', `50% | It's at half brightness.`, `100% | It's off.`);
answers("What's the status of the front door?", `It's locked. | Locked`, `It's unlocked. | Fine, thanks.`);
answers('How many lights are on?', `Two. | There are 2 lights on.`, `Three. | None.`);
answers("What's on my shopping list?", `Milk and eggs. | You have 2 items: eggs, milk.`, `It's empty. | Milk.`);
answers(
  'Is the kitchen window open?',
  `Yes. | It's open. | Yes, someone left it open. | The window in the kitchen is open.`,
  `No. | It's closed. | It's shut tight.`,
);
answers('Is the TV on?', `Yes, it's playing. | The TV is on. | It's playing something.`, `No. | The TV is off.`);
answers(
  'Is the heater still running?',
  `Yes, it's on. | The space heater is running. | It's still going.`,
  `No, it's off. | It has been switched off.`,
);
answers(
  'Is the fan off?',
  `Yes. | Yes, it's off. | It's not running. | The ceiling fan isn't on. | Yes, it's not spinning.`,
  `No. | No, it's on. | It's running.`,
);
answers(
  'Are the blinds closed?',
  `No, they're open. | They're up. | They are fully open. | No, they aren't.`,
  `Yes. | They're down. | They are closed.`,
);
answers(
  'Where is the vacuum?',
  `It's docked. | Dusty is on its dock. | At its charging station.`,
  `It's cleaning the hall.`,
);
answers(
  'Is the back door locked?',
  `No. | It's unlocked. | No, it's not locked. Shall I lock it? | It's open. | It was left unlocked. | No, it isn't secured.
  The back door is not locked at the moment. | Actually, it's unlocked. | Unfortunately not. | Negative. | It doesn't look like it.`,
  `Yes. | It's locked. | Yes, all secure. | It was locked. | Don't worry, it's locked.`,
);
answers(
  'Is the front door unlocked?',
  `No, it's locked. | No. | It's locked. | It is not.`,
  `Yes. | Yes, it's unlocked.`,
);
answers(
  'Are any lights on?',
  `Yes. | Yes, the hall light and the lamp. | The hall light is on. | Two are on.`,
  `No. | All the lights are off. | No lights are on.`,
);
answers('Is anything unlocked?', `Yes, the back door. | The back door is unlocked.`, `No. | Everything is locked.`);
answers(
  'Can you check whether the hall light is on?',
  `It's on. | Yes, it's on. | Sure, the hall light is on.`,
  `It's off. | Sure.`,
);
answers('Is it warmer than 15 degrees in the bedroom?', `Yes, it's 17.5. | It's 17.5 degrees.`, `No, it's 12 degrees.`);
answers(
  'Is the porch light on?',
  `I can't tell, it's unavailable. | It's offline.`,
  `Yes. | No. | It's off. | It's on.`,
);
