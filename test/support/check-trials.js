// What a check must not fail on, and what it must. The benchmark tries each many times, and the tests once.

const gladiator = { level: 5, str: 17, dex: 15, con: 15, armor: 'leather', weapon: 'long sword', backup: 'dagger' };
const swordsman = { hp: 20, thac0: 20, ac: 9, weapon: { damage: '1d8+1' } };

/** It has common endings and rare ones, and five actions that roll. */
export const ARENA = {
  ruleset: 'adnd2e',
  fighters: {
    Wrestle: { ...gladiator, wrestling: 1, tactic: 'wrestle-and-hold' },
    Sap: { ...gladiator, tactic: 'sap' },
  },
};

export const EVEN = { ruleset: 'adnd2e', fighters: { Red: swordsman, Blue: swordsman } };

const HOPELESS = {
  ruleset: 'adnd2e',
  fighters: {
    Urchin: { hp: 8, thac0: 20, ac: 9, weapon: { damage: '1d3' } },
    Knight: { hp: 40, thac0: 15, ac: 2, weapon: { damage: '1d8+3' } },
  },
};

const HOLDS = {
  ruleset: 'mazes-minotaurs',
  fighters: {
    Wrestler: { class: 'barbarian', level: 3, might: 18, skill: 15, luck: 14, will: 14, tactic: 'wrestle' },
    Swordsman: {
      class: 'noble',
      level: 3,
      might: 14,
      skill: 14,
      luck: 15,
      weapon: 'sword',
      armor: ['helmet', 'shield'],
    },
  },
};

export const CHANGES = [
  { name: '+1 to hit for side a', scenario: EVEN, set: ['fighters.Red.thac0=19'] },
  { name: '+1 to hit for side b', scenario: EVEN, set: ['fighters.Blue.thac0=19'] },
  { name: '+1 to hit for a hopeless underdog', scenario: HOPELESS, set: ['fighters.Urchin.thac0=19'] },
  { name: 'the critical margin moved by 1', scenario: HOLDS, set: ['rules.better-hold.critical.margin=9'] },
  { name: 'longer fights at the same win rates', scenario: EVEN, set: ['fighters.Red.hp=21', 'fighters.Blue.hp=21'] },
];
