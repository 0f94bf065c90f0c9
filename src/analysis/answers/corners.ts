// Where a fighter stands in each matchup, and the same fight with that fighter changed.

import { InputError } from '../../errors.js';
import type { FighterSpec } from '../../kernel/bout.js';
import type { Side } from '../../kernel/counts.js';
import { quote } from '../../notation/text.js';
import type { Cell } from '../../scenario/scenario.js';
import { Names, suggest } from '../../scenario/spelling.js';
import type { Pairing } from './answer.js';

export interface Corner {
  cell: Cell;
  side: Side;
  fighter: FighterSpec;
}

export const OTHER_SIDE = { a: 'b', b: 'a' } as const;

/** One for each matchup that it is in. Where it meets itself it is side a, and its twin stays as it is. */
export function cornersOf(cells: readonly Cell[], typed: string | undefined): Corner[] {
  const everyone = cells.flatMap(({ bout }) => [...bout.a.fighters, ...bout.b.fighters]);
  const names = new Names(everyone.map(({ name }) => name));
  const name = typed === undefined ? onlyOneOnSideA(cells) : names.find(String(typed).normalize().trim());
  if (name === undefined) {
    const cause =
      typed === undefined ? 'This needs --fighter NAME' : `--fighter: ${quote(String(typed))} is in no matchup here`;
    throw new InputError(cause + suggest(String(typed ?? ''), names.all));
  }
  return cells.flatMap((cell) =>
    (['a', 'b'] as const)
      .flatMap((side) => cell.bout[side].fighters.map((fighter) => ({ cell, side, fighter })))
      .filter(({ fighter }) => fighter.name === name)
      .slice(0, 1),
  );
}

function onlyOneOnSideA(cells: readonly Cell[]): string | undefined {
  const names = new Set(cells.flatMap(({ bout }) => bout.a.fighters.map(({ name }) => name)));
  return names.size === 1 ? [...names][0] : undefined;
}

/** Changes those of a side who have this name, or all of them. Names stay, so the dice do too. */
export function withFighters(cell: Cell, side: Side, change: Partial<FighterSpec>, name?: string): Cell {
  const team = cell.bout[side];
  const fighters = team.fighters.map((each) => (each.name === (name ?? each.name) ? { ...each, ...change } : each));
  return { ...cell, bout: { ...cell.bout, [side]: { ...team, fighters } } };
}

export function pairingOf({ matchup, bout }: Cell): Pairing {
  return { matchup, a: bout.a.name, b: bout.b.name };
}
