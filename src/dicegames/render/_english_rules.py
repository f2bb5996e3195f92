"""The rules of the games in English, for a player. The fields are the options and a few more."""

from dicegames.render._phrases import Catalogue

RULES: Catalogue = {
    "rules.tower.goal": "Be the first to reach cell {top}, at the top of the tower.",
    "rules.tower.move.1": "On your turn, roll the die and move that many cells.",
    "rules.tower.move.2": "On your turn, roll two dice and move as many cells as their total.",
    "rules.tower.jumps": "If you stop at the foot of a ladder, you climb it. If you stop on a pit, "
    "you fall to its end.",
    "rules.tower.chain": "If a ladder or a pit ends where another starts, you take that one too.",
    "rules.tower.again.1": "If you roll {sides}, you roll again.",
    "rules.tower.again.2": "If both dice show the same number, you roll again.",
    "rules.tower.overshoot.finish": "You do not need an exact roll to reach the top.",
    "rules.tower.overshoot.stay": "If a roll would take you past the top, you stay where you are.",
    "rules.tower.overshoot.bounce": "If a roll takes you past the top, you walk back the rest.",
    "rules.tower.play_on": "After the win, the others race on for their places.",
    "rules.duel.goal": "Get both the key and the door, and stay alive.",
    "rules.duel.first": "Each player rolls one die, and the higher moves first. A tie is rolled "
    "again.",
    "rules.duel.count": "On your turn, roll two dice. Count that many cards, row by row, and take "
    "the card that you reach. Red counts from the first card, and blue backwards from the last. "
    "Skip the gaps. When the cards run out, go on counting from your first.",
    "rules.duel.life": "You start with {hearts}. A skull or a potion costs half a heart. Meat "
    "gives half a heart back, up to what you started with. A heart card is a shield against one "
    "skull or potion.",
    "rules.duel.book": "The book lets you take any card at once.",
    "rules.duel.showdown": "If one player holds the key and the other the door, there is a "
    "showdown. Each rolls one die. The higher wins, and a tie is a draw.",
    "rules.duel.late": "The showdown waits until all the cards are taken.",
    "rules.duel.death.False": "A player with no life left dies, and leaves the key or the door to "
    "the other, who plays on alone. If both die, nobody wins.",
    "rules.duel.death.True": "A player with no life left dies, and the other wins.",
    "rules.crawl.goal": "Find the key and the door on every level, and stay alive. Levels: "
    "{levels}.",
    "rules.crawl.layout.ordered": "Flip one coin at a time. You cannot flip a coin that has other "
    "coins on all four sides.",
    "rules.crawl.layout.chaotic": "Flip one coin at a time. You may choose any.",
    "rules.crawl.life": "You start with {lives}. A heart gives one life, up to {max_life}. With no "
    "life left you die, and the Dungeon wins.",
    "rules.crawl.trap": "At a trap, roll the die. You lose a life on {trap_up_to} or less.",
    "rules.crawl.fight": "Against a monster, you roll and then the Dungeon rolls. If you are "
    "higher, the monster dies. If you are lower, you lose a life and the fight goes on.",
    "rules.crawl.ties.reroll": "After a tie, both roll again.",
    "rules.crawl.ties.traveller": "You win a tie.",
    "rules.crawl.ties.dungeon": "The Dungeon wins a tie.",
    "rules.crawl.meat": "You keep the meat that you find, and may eat it at any time but in a "
    "fight. Roll the die: 4 to 6 gives a life. On 1 to 3 the meat is poisoned, and costs a life.",
    "rules.crawl.refill.False": "Life and meat carry over to the next level. It has one meat fewer "
    "for each that you hold, and one heart fewer for each life above your starting life.",
    "rules.crawl.refill.True": "Life and meat carry over to the next level, which has all its "
    "coins.",
    # How to read the text picture.
    "legend.tower": "^23 is a ladder up to cell 23, and v8 is a pit down to cell 8. The mark > "
    "shows whose turn it is.",
    "legend.duel": "The numbers before a card are the totals that take it on the next roll. After "
    "a book, [3] is the number to type. A dot is a gap.",
    "legend.crawl": "[7] is a coin that you can flip: type its number. ## is a coin that you "
    "cannot flip now. A dot is a gap.",
}
