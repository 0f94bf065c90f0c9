# yaml-language-server: $schema=../../scenario.schema.json
#
# A hero who drops a foe attacks again at once. What is that worth against a crowd?

title: Cleave
ruleset: adnd2e
duels: 200,000

triggers:
  cleave:
    when: drops-foe
    if: self.is hero
    self:
      extra_attack: 1 # which may drop another, and so on

fighters:
  Hero:
    level: 4
    str: 17
    armor: chain mail
    weapon: battle axe
    tags: hero # a word of your own, for the trigger to look for
  Goblin:
    count: 4
    hp: 1d8-1 # rolled anew for each goblin in each fight
    ac: 6
    size: S
    weapon: short sword

variants:
  by the book:
    triggers.cleave: none
  house rule:
