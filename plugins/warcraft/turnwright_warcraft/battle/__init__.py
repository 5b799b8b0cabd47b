"""A battle, in the order of the rules text. The step pushed last runs first, so each step pushes the next one, and
then the chances to play cards that come before it. `phases.battles` starts a battle after a Move or a Deploy.

start       ChooseBattle   The mover picks a contested hex, and the two armies form
            TakeSides      A third player beside it picks a side
            Join           That player, or an ally, picks its units
            Muster         Everyone who takes part draws a card
rounds      start_round    A round has three phases: ranged, flying, melee
            StartPhase     Both sides roll together, unless Slow Poison lets one go first
volleys     Aim, Fire      One die for each unit of the phase's kind
            Tally          Hits become casualties, through the pure hook in `combat`
casualties  Casualties     The defender chooses one, and then the two take turns
rounds      EndPhase       Casualties leave. The battle goes on while both armies hold the hex
ending      end_battle     The winner draws a card, and the loser's workers and outposts are destroyed

`abilities` has the five abilities, `armies` answers questions about the two sides, and `effects.battle` has the cards.
`phases.cards` says who may play one.
"""
