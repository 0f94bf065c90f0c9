# yaml-language-server: $schema=../../scenario.schema.json
#
# A wizard has one fireball, and any wound before it is cast spoils it.
# Does it go off before the charge arrives?

title: A fireball against a charge
ruleset: adnd2e
duels: 200,000

actions:
  fireball:
    roll: none # it can't miss
    casting_time: 3 # makes it a spell, with this added to initiative
    range: 180 # feet
    uses: 1
    save: half
    hit:
      damage: (level)d6

fighters:
  Wizard:
    class: wizard
    level: 7
    dex: 15
    weapon: quarterstaff
    tactic: fireball # once that is spent, or where there is none, the staff
  Lancer:
    level: 4
    armor: chain mail
    weapon: spear
    tactic: charge

distance: 120 # feet between them at the start

variants:
  staff only:
    actions.fireball: none
  with a fireball:
