# yaml-language-server: $schema=../scenario.schema.json
#
# Which special attacks are worth a turn? Each fighter here is the same swordsman with one
# trick, used when it makes sense, against a twin with none. Above 50%, the trick pays.
#
#     duelsim run scenarios/special-attacks.yaml

title: Which special attacks beat a plain swordsman?
ruleset: adnd2e
duels: 250,000

fighters:
  Swordsman:
    level: 7
    hp: 36
    str: 14
    dex: 12
    armor: studded leather
    shield: medium
    weapon: long sword
    backup: dagger
    tactic: pick-up # goes after a dropped sword, and otherwise attacks

  # A fighter takes the first line of its tactic that fits. When none does, it attacks.
  Charge:
    extends: Swordsman
    tactic: charge
  Disarm:
    extends: Swordsman
    tactic: disarm if round == 2
  Expert disarm: # the sword flies out of reach, and leaves the foe its dagger
    extends: Swordsman
    tactic: expert-disarm if foe.weapon and round <= 3
  Knock shield aside:
    extends: Swordsman
    tactic: disarm-shield if round == 2
  Pin:
    extends: Swordsman
    tactic: pin if round == 2
  Trip: # easiest while the foe is still on the move
    extends: Swordsman
    tactic: trip if round == 1
  Sap: # a gamble for when the fight is going badly
    extends: Swordsman
    tactic: sap if self.hp < 30% and foe.hp > 50%
  Parry: # in even rounds it has two attacks, and gives up one
    extends: Swordsman
    tactic: parry if round == 2 or round == 4 or round == 6
  Shield-punch: # a finishing blow
    extends: Swordsman
    tactic: shield-punch if foe.hp <= 2
  Shield-rush:
    extends: Swordsman
    tactic: shield-rush
  Grab:
    extends: Swordsman
    shield: none # it needs a free hand, which is part of the price
    tactic: grab if round <= 2
  Grab weapon:
    extends: Swordsman
    shield: none
    tactic: grab-weapon if round == 1

matchups:
  - Charge vs Swordsman
  - Disarm vs Swordsman
  - Expert disarm vs Swordsman
  - Knock shield aside vs Swordsman
  - Pin vs Swordsman
  - Trip vs Swordsman
  - Sap vs Swordsman
  - Parry vs Swordsman
  - Shield-punch vs Swordsman
  - Shield-rush vs Swordsman
  - Grab vs Swordsman
  - Grab weapon vs Swordsman

variants:
  as printed:
  handbook: # where The Complete Fighter's Handbook differs
    preset: fighters-handbook
