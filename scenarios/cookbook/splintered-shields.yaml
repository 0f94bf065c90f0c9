# yaml-language-server: $schema=../../scenario.schema.json
#
# A fighter may give up its shield to turn a blow that would have felled it.
# Does that make sword and shield better than a two-handed sword?

title: Splintered shields
ruleset: adnd2e
duels: 200,000

triggers:
  splintered shield:
    when: struck # a blow has hit, and its damage has yet to land
    if: self.shield and damage >= self.hp
    self: # what follows falls on the one who was struck
      reduce: all
      lose: shield

fighters:
  Sword and shield:
    level: 3
    armor: chain mail
    weapon: long sword
    shield: medium
  Two-hander:
    level: 3
    str: 16
    armor: chain mail
    weapon: two-handed sword

variants:
  by the book:
    triggers.splintered shield: none
  house rule:
