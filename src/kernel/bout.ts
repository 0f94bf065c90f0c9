// A bout is all that decides one cell's odds, as plain JSON. Its parts are scenario fragments in their one
// canonical spelling, so a bout can be stored, compared, sent to a worker and checked by the scenario reader.

export const RULESET_NAMES = ['adnd2e', 'mazes-minotaurs'] as const;
export type RulesetName = (typeof RULESET_NAMES)[number];
export type Percent = `${number}%`;
/** Dice as `formatDice` writes them: `2d6+1`, `4`. */
export type DiceText = string;
/** A condition as `formatCondition` writes it. */
export type ConditionText = string;

export type Value = string | number | boolean | readonly Value[] | { readonly [key: string]: Value };

export interface Bout {
  ruleset: RulesetName;
  max_rounds: number;
  distance: number;
  a: SideSpec;
  b: SideSpec;
  /** Only the settings that differ from their defaults, by dotted path: `sap.attack`, `weapons.long sword.speed`. */
  rules: Record<string, Value>;
  /** By action of the ruleset, only where changed: whole, with the ruleset's own already merged in. */
  criticals: Record<string, CriticalSpec>;
  actions: ActionSpec[];
  /** The scenario's tables. One with the name of a ruleset's table replaces it. */
  tables: TableSpec[];
  triggers: TriggerSpec[];
}

export interface SideSpec {
  /** Its entries joined with ` + `. The dice depend on it. */
  name: string;
  fighters: FighterSpec[];
}

export interface FighterSpec {
  name: string;
  /** How many of it stand here. */
  count: number;
  /** The ruleset's fighter keys that are set, after `extends`. Gear set to `none` is left out. */
  keys: Record<string, Value>;
  /** The user's lines, with any named tactic written out, and without the fallback. */
  tactic: TacticLine[];
}

export interface TacticLine {
  action: string;
  if?: ConditionText;
}

export const DURATIONS = ['round', 'next-round', 'fight'] as const;
export type Duration = (typeof DURATIONS)[number];

export const WAYS_OUT = ['killed', 'subdued', 'knockout', 'submitted', 'fled'] as const;
export type WayOut = (typeof WAYS_OUT)[number];

/** Listed in the order in which they happen. They fall on the foe, or under `self` on the actor. */
export interface Effects {
  /** When false, `otherwise` happens in place of the rest. */
  if?: ConditionText;
  /** Only in a `hit` or `struck` trigger: takes this much off the blow, or `all`. */
  reduce?: DiceText;
  damage?: DiceText;
  subdual?: DiceText;
  heal?: DiceText;
  /** Added to attack rolls, escapes and defence alike: 0 or below. */
  penalty?: number;
  /** Added to attack rolls alone. */
  attack_bonus?: number;
  /** Above 0 is better. */
  defense?: number;
  /** How long `penalty`, `attack_bonus`, `defense` and `prone` last. */
  lasts?: Duration;
  prone?: boolean;
  skip?: Duration;
  /** Now, and this many further rounds. */
  stun?: DiceText;
  lose?: 'armor' | 'shield' | 'weapon';
  /** Happens when `if` is false, or when there is nothing to `lose`. */
  otherwise?: Effects;
  disarm?: boolean;
  break_hold?: boolean;
  hold?: boolean;
  knockout?: Percent;
  out?: WayOut;
  extra_attack?: number;
  contest?: ContestSpec;
  table?: string;
  self?: Effects;
}

/** The higher roll wins. `win` and `lose` are the actor's luck, and fall on the foe like any effects. */
export interface ContestSpec {
  self: DiceText;
  foe: DiceText;
  win?: Effects;
  lose?: Effects;
  tie?: Effects;
}

export interface CriticalSpec extends Effects {
  /** A hit on this natural roll or more. */
  natural?: number;
  /** A hit by this much or more. With `natural` too, either is enough. */
  margin?: number;
  /** In place of the hit's own effects, not on top of them. */
  instead?: boolean;
}

export interface ActionSpec {
  name: string;
  roll?: 'melee' | 'weapon' | 'none';
  attack?: number;
  /** A signed number in the ruleset's own direction: `slower 1` is already turned into one. */
  initiative?: number;
  requires?: ConditionText;
  /** Feet. Without it the action is melee. */
  range?: number;
  casting_time?: number;
  uses?: number;
  save?: 'half' | 'negates';
  /** Happens before the roll, hit or miss. */
  before?: Effects;
  /** Happens once all have declared, in a round in which this is the declared action. */
  declared?: Effects;
  hit?: Effects;
  miss?: Effects;
  critical?: CriticalSpec;
}

export interface RowSpec extends Effects {
  /** `7` or `1-4`. */
  roll: string;
  name?: string;
}

export interface TableSpec {
  name: string;
  die: DiceText;
  rows: RowSpec[];
}

/** `struck` is before a blow's damage lands, and `hurt` is after, for a victim who is not down. */
export const MOMENTS = ['hit', 'miss', 'fumble', 'struck', 'hurt', 'down', 'drops-foe'] as const;
export type Moment = (typeof MOMENTS)[number];

/** `self` is the fighter whose moment it is, and the foe is the other party to the blow. */
export interface TriggerSpec extends Effects {
  name: string;
  when: Moment;
  uses?: number;
}
