# yaml-language-server: $schema=../../scenario.schema.json
#
# Grappling without the chart. After a hit, each side rolls a d6 for each of its levels.
# If the grappler's total is higher it has a hold; if lower, it is thrown off and loses a round.
# One who is held gets free by the same contest. How much more does level count?

title: Grappling by opposed hit dice
ruleset: adnd2e
duels: 200,000

actions:
  grapple:
    hit:
      contest:
        self: (level)d6
        foe: (level)d6
        win:
          hold: true
        lose:
          self:
            skip: next-round
  break free:
    requires: self.held
    roll: none # no attack roll, only the contest
    hit:
      contest:
        self: (level)d6
        foe: (level)d6
        win:
          break_hold: true

fighters:
  Grappler:
    level: 5
    str: 16
    armor: leather
    tactic:
      - hold
      - grapple
  Guard:
    level: 4
    armor: leather
    weapon: short sword
    tactic: break free

variants:
  by the book:
    actions.grapple: none
    actions.break free: none
    fighters.Grappler.tactic: wrestle-and-hold
  house rule:
