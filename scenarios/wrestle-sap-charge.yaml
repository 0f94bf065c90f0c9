# yaml-language-server: $schema=../scenario.schema.json
#
# Four gladiators are alike in all but their plan. Which plan wins, and does the answer
# hold up under other readings of the rules?
#
#     duelsim run scenarios/wrestle-sap-charge.yaml

title: Wrestle and hold, sap or charge?
ruleset: adnd2e
duels: 1,000,000 # for each matchup, under each variant

fighters:
  Gladiator:
    template: true # never fights: it is only here for the others to copy
    level: 5
    str: 17
    dex: 15
    con: 15
    armor: leather
    weapon: long sword
    backup: dagger # small enough to use at close quarters
    wrestling: 1 # one slot of specialisation

  Wrestle:
    extends: Gladiator # a copy of Gladiator, with the changes below
    tactic: wrestle-and-hold # wrestles until it has a hold, and then squeezes
  Sap:
    extends: Gladiator
    tactic: sap # the flat of the blade: -8 to hit, but it may knock out
  Charge:
    extends: Gladiator
    tactic: charge # charges in, and then attacks as usual
  Attack:
    extends: Gladiator
    tactic: attack

# There is no list of matchups, so every pair meets.

# Each variant plays them all again with one thing changed, and is compared with the first.
variants:
  as printed:
  swords stay out: # only a hold bars a long weapon, not any scuffle
    rules.unarmed.close_quarters: in-hold
  lasting bonus: # a blade keeps its +4 against bare hands for the whole fight
    rules.unarmed.defender_bonus: always
  no dagger:
    fighters.Gladiator.backup: none
  easier sap:
    rules.sap.attack: -4
  knockouts stun: # a knockout costs 1d10 rounds, not the fight
    rules.knockout.stuns: true

# What `duelsim check` holds this file to.
expect:
  - variant: as printed # wrestling is good against a sword, but no sure thing
    a: Wrestle
    b: Attack
    a_score: 50%..65%
  - variant: as printed # a charge is a small edge at most
    a: Charge
    b: Attack
    a_score: 45%..55%
