# yaml-language-server: $schema=../../scenario.schema.json
#
# On a natural 1, the weapon is dropped. Does that punish the fighter with more attacks?

title: A fumble drops the weapon
ruleset: adnd2e
duels: 200,000

triggers:
  butterfingers:
    when: fumble # a natural 1 on an attack roll
    self:
      disarm: true # with no backup, it spends its next turn picking it up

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
    triggers.butterfingers: none
  house rule:
