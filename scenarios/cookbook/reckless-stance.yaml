# yaml-language-server: $schema=../../scenario.schema.json
#
# A fighter may trade defence for aim: +2 to hit, and 2 easier to hit, for the whole round.
# Against whom is that a good trade?

title: A reckless stance
ruleset: adnd2e
duels: 200,000

actions:
  reckless attack:
    roll: weapon
    declared: # from the start of the round, whoever strikes first
      self:
        attack_bonus: 2
        defense: -2
    hit:
      damage: weapon

fighters:
  Berserker:
    level: 5
    armor: chain mail
    weapon: battle axe
    tactic: reckless attack # where there is no such action, it attacks as usual
  Knight: # hard to hit
    level: 5
    armor: plate mail
    shield: medium
    weapon: long sword
  Brawler: # easy to hit, and clumsy
    level: 1
    hp: 40
    weapon: two-handed sword

matchups:
  - Berserker vs Knight
  - Berserker vs Brawler

variants:
  by the book:
    actions.reckless attack: none
  house rule:
