# yaml-language-server: $schema=../scenario.schema.json
#
# Can a bare-handed wrestler beat an armed foe in Mazes & Minotaurs? In the base game a hold
# only keeps a foe still. The Eldritch Fields blog adds a table of chokes, strains and knockouts.
#
#     duelsim run scenarios/mazes-wrestler.yaml

title: Can a wrestler beat an armed foe?
ruleset: mazes-minotaurs
max_rounds: 300 # wrestling is slow; a fight still going after this is a draw

fighters:
  Wrestler:
    class: barbarian
    level: 3
    might: 18 # a foe must roll above this to escape
    skill: 15
    luck: 14
    will: 14
    tactic: wrestle # once it has a hold, it tries for a better one by itself
  Champion:
    extends: Wrestler # a copy of Wrestler, with the change below
    wrestler: true # the wrestling talent: the better of two d20s

  Swordsman:
    class: noble
    level: 3
    might: 14
    skill: 14
    luck: 15
    weapon: sword
    weapon_of_choice: sword
    armor:
      - helmet
      - shield
  Spearman:
    class: spearman
    level: 3
    might: 13
    skill: 14
    will: 15
    weapon: spear
    armor:
      - helmet
      - shield
    tactic: charge
  Amazon:
    class: amazon
    level: 3
    skill: 17
    grace: 16
    weapon: dagger
    missile: bow
    weapon_of_choice: bow
    tactic: shoot

matchups:
  - Wrestler vs Swordsman
  - Champion vs Swordsman
  - Wrestler vs Spearman
  - a: Wrestler
    b: Amazon
    distance: 200 # feet: she gets her shots in first

# Each variant plays them all again with one thing changed, and is compared with the first.
variants:
  with the blog:
  base game:
    rules.better-hold.enabled: false
  submission: # a house rule: three rounds in a hold, and you give up
    rules.hold.submit_after: 3

# What `duelsim check` holds this file to.
expect:
  - variant: with the blog # the blog makes this a fair fight
    matchup: Wrestler vs Swordsman
    a_score: 45%..55%
