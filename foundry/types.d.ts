// The module's own types, and what it tells Foundry's published types about itself.

type DiceTerm = foundry.dice.terms.DiceTerm;
type StockResolver = foundry.applications.dice.RollResolver.Any;
type ExtraDie = foundry.applications.dice.RollResolver.ResolveResultOptions;
type Kind = "base" | "stress";

/** Like dice of one term. Their faces run from `least` to `most`. */
interface Lot {
  term: DiceTerm;
  count: number;
  sides: number;
  least: number;
  most: number;
  kind: Kind | undefined;
}

/** What a system says that a roll is for. */
interface Label {
  text: unknown;
  isPrivate: boolean;
}

interface Asking {
  title: string;
  lots: Lot[];
  byTray: boolean;
  signal?: AbortSignal;
}

/** `values` has one list for each lot. */
interface Faces {
  values: number[][];
  origin: "tray" | "typed" | "digital";
}

interface WantedDice {
  title: string;
  who: string;
  dice: { sides: number; count: number; kind?: Kind }[];
}

interface TrayDie {
  sides: number;
  value: number;
  kind: string;
}

interface TrayAnswer {
  dice: TrayDie[];
  origin: "camera" | "typed" | "digital";
}

interface SettingConfig {
  "zerotray.address": string;
  "zerotray.token": string;
}

/** Dice are rolled only in a game that is ready. */
interface AssumeHookRan {
  ready: never;
}
