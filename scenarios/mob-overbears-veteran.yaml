# yaml-language-server: $schema=../scenario.schema.json
#
# How many townsfolk does it take to bring down a veteran, and should they pile on or
# swing their clubs?
#
#     duelsim run scenarios/mob-overbears-veteran.yaml

title: How many does it take to bring down a veteran?
ruleset: adnd2e
duels: 100,000 # fights with many in them are slower, and this is within half a point

fighters:
  Veteran:
    level: 5
    str: 15
    armor: chain mail
    weapon: long sword
    backup: dagger # for when they are too close for the sword

  Mob:
    count: 5 # five of them, wherever the name is used
    weapon: club
    tactic: overbear # all pile on, with one roll a round between them
  Cosh:
    class: rogue
    level: 3
    weapon: club
    tactic: # the first line that fits is the one used
      - sap if foe.immobile # a pinned foe is hit with no roll
      - attack

matchups:
  - name: The mob alone
    a: Mob
    b: Veteran
  - name: With a rogue
    a:
      - Mob
      - Cosh
    b: Veteran

variants:
  overbearing:
  clubs only:
    fighters.Mob.tactic: attack

# Everything is played again for each of these sizes of mob.
sweep:
  fighters.Mob.count: 3..7
