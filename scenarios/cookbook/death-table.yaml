# yaml-language-server: $schema=../../scenario.schema.json
#
# At 0 hp a hero is not simply dead, but rolls 2d6. How many more heroes live, and how many
# more win? fighters.csv has the share who are killed.

title: A death table at 0 hp
ruleset: adnd2e
duels: 200,000

triggers:
  at death's door:
    when: down
    if: self.is hero and self.hp <= 0
    self:
      table: death

tables:
  death:
    die: 2d6
    rows:
      - roll: 2-5
        name: Slain
        out: killed
      - roll: 6-9
        name: Out cold
        out: knockout
      - roll: 10-11
        name: Maimed, but up
        heal: 1 # any healing keeps it in the fight
        penalty: -2
        lasts: fight
      - roll: 12
        name: Second wind
        heal: 2d4

fighters:
  Hero:
    level: 4
    armor: chain mail
    weapon: long sword
    tags: hero # a word of your own, for the trigger to look for
  Ogre:
    level: 4
    hp: 4d8+1
    ac: 5
    size: L
    weapon:
      damage: 1d10

variants:
  by the book:
    triggers.at death's door: none
  house rule:
