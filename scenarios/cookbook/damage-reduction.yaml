# yaml-language-server: $schema=../../scenario.schema.json
#
# Armour no longer makes you harder to hit. It takes a little off each blow.
# Who gains: many light blows, or a few heavy ones?

title: Armour as damage reduction
ruleset: adnd2e
duels: 200,000

armor:
  chain mail:
    ac: 10 # as easy to hit as bare skin

triggers:
  mail soaks the blow: # write one like this for each kind of armour
    when: struck # a blow has hit, and its damage has yet to land
    if: self.armor == chain mail
    self:
      reduce: 2 # dice work too: 1d4

fighters:
  Duellist: # two light blows a round
    level: 5
    attacks: 2
    armor: chain mail
    weapon: short sword
  Brute: # one heavy one
    level: 5
    str: 18
    armor: chain mail
    weapon: two-handed sword

variants:
  by the book:
    armor.chain mail.ac: 5
    triggers.mail soaks the blow: none
  house rule:
