"""Kort at the table, rule by rule. The cards are this file's, with numbers easy to follow."""

import copy
import re

import pytest

from tests.tts.scripts.play import Play, build, read_save
from tts_tools import playtest
from tts_tools.base import resources
from tts_tools.readers import load_game

CARDS = """name,kind,rarity,type,health,attack,lucky,color,text
Knight,creature,common,Earth,10,7,3,,Lucky: Cheer.
Ogre,Creature ,common,Fire,14,4,5,,
Titan,creature,rare,Water,24,9,1,,
Sword,attach,common,,,+3,,,
Shield,attach,common,,+4,,,,
Mask,attach,common,,-2,-9,,,
Bolt,spell,common,,,,,black,
Pup,token,common,Forest,1,1,,,Put a Pup token into your hand.
"""
SEATS = ["White", "Red", "Green"]
FIRST_TURN = "No attack or ability on the game's first turn."


@pytest.fixture(scope="module")
def kort(folder):
    """The example's own settings, Lua and bot, with three seats and eight-card decks."""
    source = resources.example_games()["kort"]
    files = {
        path.relative_to(source).as_posix(): path.read_text(encoding="utf-8")
        for path in [source / "game.toml", *source.glob("**/*.lua")]
    }
    files["game.toml"] = files["game.toml"].replace("seats = 10", "seats = 3")
    deck = "2 Knight\nOgre\nTitan\nSword\nShield\n2 Bolt"
    return build(files | {"cards.csv": CARDS, "decks/test.txt": deck}, folder)["save"]


class Kort(Play):
    @classmethod
    def begin(cls, save, seed, seats=("White", "Red")):
        """White wins the roll-off, and is in the game's first turn."""
        play = cls(save if isinstance(save, dict) else read_save(save), seed=seed, seated=seats)
        play.rig_dice(6, *[1] * (len(seats) - 1))
        play.click("Set up")
        return play

    @classmethod
    def duel(cls, save, seed, white="Knight", red="Ogre", **options):
        """The second turn, Red's, with these creatures out."""
        play = cls.begin(save, seed, **options)
        mine = white and play.play("White", white, "creature")
        play.click("End turn", by="White")
        return play, mine, red and play.play("Red", red, "creature")

    def play(self, seat, name, place, number=1, on=None):
        card = self.give(seat, name)
        card.move(self.slot(on or seat, place, number), by=seat)
        return card

    def strike(self, seat, other):
        self.click(f"Attack {other}", by=seat)
        self.click("Take the hit", by=other)

    def round_to(self, seat):
        """Ends turns until it is this seat's again."""
        while True:
            self.click("End turn", by=re.search(r": (\w+)'s", self.heading)[1])
            if f"{seat}'s" in self.heading:
                return

    def die(self, seat, number):
        return self.find(notes=f"tts-tools:die:{seat}:{number}")

    def dice(self, seat):
        return int(self.die(seat, 1).value), int(self.die(seat, 2).value)

    def discarded(self, seat):
        pile = self.lying(seat, "discard")
        if pile is None:
            return []
        return sorted(c["name"] for c in pile.cards) if pile.type == "Deck" else [pile.name]

    def run_out(self, seat):
        self.lying(seat, "deck").delete()
        self.empty_hand(seat)


def stats(card):
    return tuple(int(label.split()[1]) for label in card.buttons[:2])


def edited(save, old, new):
    save = copy.copy(read_save(save))
    assert save["LuaScript"].count(old) == 1
    return save | {"LuaScript": save["LuaScript"].replace(old, new)}


def test_all_draw_five_and_each_turn_to_the_left_starts_with_a_draw(kort, seed):
    play = Kort.begin(kort, seed, SEATS)
    assert [len(play.hand(seat)) for seat in SEATS] == [6, 5, 5]
    for seat, following, cards in zip(SEATS, [*SEATS[1:], "White"], [6, 6, 7], strict=True):
        play.click("End turn", by=seat)
        assert f"{following}'s turn" in play.heading
        assert len(play.hand(following)) == cards


def test_each_seat_has_a_red_and_a_blue_d20_and_a_yellow_d6(built):
    dice = [o for o in read_save(built("kort")["save"])["ObjectStates"] if "Die_" in o["Name"]]
    seen = [(o["Name"], *(o["ColorDiffuse"][c] > 0.6 for c in "rgb")) for o in dice]
    red, blue, yellow = (True, False, False), (False, False, True), (True, True, False)
    assert seen == [("Die_20", *red), ("Die_20", *blue), ("Die_6", *yellow)] * 10


def test_the_first_turn_allows_a_summon_but_no_attack_or_ability(kort, seed):
    play = Kort.begin(kort, seed)
    knight = play.play("White", "Knight", "creature")
    assert (play.refusal("White"), play.dice("White")) == (None, (10, 7))
    for act in (lambda: play.click("Attack Red"), lambda: knight.click("Ability")):
        act()
        assert play.refusal("White") == FIRST_TURN
        play.click("Never mind")
    assert play.said("attacks") + play.said("uses its ability") == []


def test_attack_comes_off_health_and_a_creature_at_zero_is_discarded(kort, seed):
    play, knight, ogre = Kort.duel(kort, seed)
    play.strike("Red", "White")
    assert (stats(knight), play.dice("White"), stats(ogre)) == ((6, 7), (6, 7), (14, 4))
    play.round_to("White")
    play.strike("White", "Red")
    play.round_to("White")
    assert stats(ogre) == (7, 4)
    play.strike("White", "Red")
    assert (play.lying("Red", "creature"), play.discarded("Red")) == (None, ["Ogre"])
    play.lying("Red", "discard").move(play.slot("Red", "creature"), by="Red")
    assert stats(play.lying("Red", "creature")) == play.dice("Red") == (14, 4)


def test_one_attack_or_ability_a_turn_and_no_summoning_after_it(kort, seed):
    play, knight, ogre = Kort.duel(kort, seed)
    play.strike("Red", "White")
    ogre.click("Ability", by="Red")
    assert play.refusal("Red") == "One attack or ability a turn, and you have attacked."
    ogre.click("Discard", by="Red")
    play.play("Red", "Titan", "creature")
    assert play.refusal("Red") == "No summoning once you have attacked."
    play.click("Attack White", by="Red")
    assert play.refusal("Red") == "One attack or ability a turn, and you have attacked."
    play.round_to("White")
    knight.click("Ability")
    play.click("Attack Red")
    assert play.refusal("White") == "One attack or ability a turn, and you have used an ability."
    assert stats(knight) == (6, 7)


def test_the_golden_rule_allows_a_second_attack(kort, seed):
    play, knight, _ = Kort.duel(kort, seed)
    play.strike("Red", "White")
    play.click("Attack White", by="Red")
    play.click("Do it anyway", by="Red")
    play.click("Take the hit", by="White")
    assert stats(knight) == (2, 7)


def test_one_creature_each_summoned_in_its_players_turn(kort, seed):
    play, _, ogre = Kort.duel(kort, seed, white=None)
    play.play("White", "Knight", "creature")
    assert play.refusal("White") == "It is not White's turn."
    titan = play.play("Red", "Titan", "creature")
    assert "one creature at a time" in str(play.refusal("Red"))
    assert (stats(ogre), play.dice("Red")) == ((14, 4), (14, 4))
    titan.to_hand("Red", by="Red")
    ogre.click("Discard", by="Red")
    titan.move(play.slot("Red", "creature"), by="Red")
    assert (play.refusal("Red"), stats(titan), play.dice("Red")) == (None, (24, 9), (20, 9))


def test_an_attach_changes_stats_only_while_it_is_there(kort, seed):
    play = Kort.begin(kort, seed)
    sword = play.play("White", "Sword", "attaches")
    assert play.refusal("White") == "An attach needs a creature."
    sword.to_hand("White")
    knight = play.play("White", "Knight", "creature")
    sword.move(play.slot("White", "attaches"))
    assert stats(knight) == play.dice("White") == (10, 10)
    play.reload()
    sword.move((0, 0))
    assert stats(knight) == (10, 7)
    sword.move(play.slot("White", "attaches", 2))
    knight.flip()
    knight.flip()
    assert stats(knight) == (10, 10)
    sword.click("Discard")
    assert stats(knight) == play.dice("White") == (10, 7)


def test_a_creature_holds_three_attaches(kort, seed):
    play = Kort.begin(kort, seed)
    knight = play.play("White", "Knight", "creature")
    for number in (1, 2, 3):
        play.play("White", "Shield", "attaches", number)
    assert (play.refusal("White"), stats(knight)) == (None, (22, 7))
    fourth = play.play("White", "Sword", "attaches", 3)
    assert play.refusal("White") == "A creature holds 3 attaches at most."
    fourth.move(play.slot("White", "golden rule"))
    assert (play.refusal("White"), stats(knight)) == (None, (22, 10))


def test_losing_an_attach_can_defeat_a_creature_and_the_others_go_to_their_owners(kort, seed):
    play, knight, _ = Kort.duel(kort, seed, red="Titan")
    play.play("Red", "Mask", "attaches", on="White")
    assert stats(knight) == (8, 0)
    shield = play.play("White", "Shield", "attaches", 2)
    play.strike("Red", "White")
    assert stats(knight) == (3, 0)
    shield.click("Discard")
    assert (play.discarded("White"), play.discarded("Red")) == (["Knight", "Shield"], ["Mask"])


@pytest.mark.parametrize(("roll", "health"), [(3, 10), (4, 6)])
def test_the_lucky_number_dodges_an_attack(kort, seed, roll, health):
    play, knight, _ = Kort.duel(kort, seed)
    play.click("Attack White", by="Red")
    play.click("End turn", by="Red")
    assert play.refusal("Red") == "White must first answer Red's attack."
    play.reload()
    play.rig_dice(roll)
    play.click("Dodge", by="White")
    if roll != 3:
        play.click("Dodge", by="White")
        assert play.refusal("White") == "A creature rolls once to dodge."
        play.click("Take the hit", by="White")
    assert stats(knight) == (health, 7)
    assert "Take the hit" not in play.ui.buttons(by="White")


@pytest.mark.parametrize(("roll", "words"), [(5, "Ogre uses its ability"), (6, "Ogre misses")])
def test_a_lucky_ability_costs_the_attack_hit_or_miss(kort, seed, roll, words):
    play, _, ogre = Kort.duel(kort, seed)
    play.rig_dice(roll)
    ogre.click("Lucky", by="Red")
    assert play.said(words)
    play.click("Attack White", by="Red")
    assert "One attack or ability a turn" in play.refusal("Red")


def test_a_spell_is_cast_at_any_time_cannot_be_dodged_and_does_not_stay(kort, seed):
    play, knight, _ = Kort.duel(kort, seed)
    play.play("White", "Bolt", "spell")
    assert play.said("White casts Bolt.")
    assert "Dodge" not in play.ui.buttons(by="Red")
    play.click("Attack White", by="Red")
    play.click("Cancel the attack", by="White")
    play.click("Do it anyway", by="White")
    knight.click("Health 10")
    play.click("End turn", by="Red")
    assert (play.discarded("White"), stats(knight)) == (["Bolt"], (11, 7))


def test_a_token_comes_from_its_bag_and_leaves_the_game(kort, seed):
    play, _, _ = Kort.duel(kort, seed, white=None)
    pup = play.find("Pup", type="Infinite").take((0, 0))
    pup.to_hand("White")
    pup.move(play.slot("White", "creature"))
    play.play("White", "Sword", "attaches")
    assert stats(pup) == (1, 4)
    play.click("Attack White", by="Red")
    play.click("Dodge", by="White")
    assert play.refusal("White") == "That creature has no lucky number."
    play.click("Take the hit", by="White")
    assert (pup.alive, play.discarded("White")) == (False, ["Sword"])


def test_a_direct_attack_takes_the_top_card_then_a_hand_card_then_the_game(kort, seed):
    play, _, _ = Kort.duel(kort, seed, white=None)
    top = play.lying("White", "deck").cards[0]["name"]
    play.click("Attack White", by="Red")
    play.click("Dodge", by="White")
    assert "this attack is direct" in play.refusal("White")
    play.click("Take the hit", by="White")
    assert (play.count("White", "deck"), play.discarded("White")) == (8 - 6 - 1, [top])
    play.run_out("White")
    last = play.give("White", "Bolt")
    play.round_to("Red")
    play.strike("Red", "White")
    play.click("End turn", by="Red")
    assert play.refusal("Red") == "White must first discard a card from their hand."
    last.move(play.slot("White", "discard"))
    play.round_to("Red")
    assert play.said("wins") == []
    play.strike("Red", "White")
    assert play.heading == "Red wins."


def test_the_other_ending_is_as_soon_as_deck_and_hand_are_empty(kort, seed):
    save = edited(kort, "lose_when_empty=false", "lose_when_empty=true")
    play, _, _ = Kort.duel(save, seed, white=None)
    play.empty_hand("White")
    play.strike("Red", "White")
    assert play.said("wins") == []
    play.round_to("White")
    (last,) = play.hand("White")
    last.move(play.slot("White", "discard"))
    assert play.heading == "Red wins."


def test_with_three_players_a_loser_is_skipped_and_the_rest_play_on(kort, seed):
    play, _, _ = Kort.duel(kort, seed, seats=SEATS)
    play.run_out("Green")
    play.strike("Red", "Green")
    play.click("End turn", by="Red")
    assert (play.said("is out")[0][:12], play.heading) == ("Green is out", "Round 2: White's turn")
    assert "Attack Green" not in play.ui.buttons(by="White")


def test_it_is_a_draw_when_nobody_can_attack_again(kort, seed):
    play = Kort.begin(kort, seed)
    play.run_out("White")
    play.run_out("Red")
    play.click("End turn")
    assert play.heading == "The game is a draw."


def test_a_d20_turned_by_hand_changes_the_number(kort, seed):
    play = Kort.begin(kort, seed)
    titan = play.play("White", "Titan", "creature")
    for number, value in ((1, 20), (2, 12)):
        die = play.die("White", number)
        die.edit(value=value)
        die.move(die.position)
    assert stats(titan) == (24, 12)
    play.die("White", 1).type_number(5)
    assert stats(titan) == (5, 12)
    play.rig_dice(9)
    play.die("White", 2).roll()
    assert stats(titan) == (5, 9)


def test_a_d20_follows_q_e_and_f(kort, seed):
    play = Kort.begin(kort, seed)
    knight = play.play("White", "Knight", "creature")
    health, attack = play.die("White", 1), play.die("White", 2)
    health.turn(-15)
    attack.turn(15)
    assert stats(knight) == (9, 8)
    health.flip()
    assert stats(knight) == (12, 8)
    for degrees in (15, 15, 15, -15):
        attack.turn(degrees, settle=False)
        play.advance(10)
    play.settle()
    assert (stats(knight), play.dice("White")) == ((12, 10), (12, 10))
    assert len(play.said("sets Attack")) == 2


def test_a_restart_clears_the_field(kort, seed):
    play, _, _ = Kort.duel(kort, seed)
    play.click("Attack White", by="Red")
    play.click("Restart")
    play.click("Do it anyway")
    play.click("Set up")
    assert sum(play.card_counts()[f"Kort/{name}"] for name in ("Knight", "Ogre")) == 2 * 3
    assert not {"Attack Red", "Take the hit"} & set(play.ui.buttons(by="White"))


@pytest.mark.parametrize("players", [2, 3])
def test_bots_play_to_the_end_within_the_rules(kort, folder, players):
    result = playtest.play(kort, load_game(folder / "game"), 2, seed=0, players=players)
    assert (result.finished, result.errors, result.problems) == (2, 0, ())
    assert [outcome.refusals for outcome in result.outcomes] == [0, 0]


@pytest.mark.parametrize(
    ("old", "new", "scenario"),
    [
        ("MOST_ATTACHES = 3", "MOST_ATTACHES = 4", test_a_creature_holds_three_attaches),
        (
            "turn.number == 1",
            "turn.number == 0",
            test_the_first_turn_allows_a_summon_but_no_attack_or_ability,
        ),
        (
            "field.creatures > 1",
            "field.creatures > 2",
            test_one_creature_each_summoned_in_its_players_turn,
        ),
        (
            'saved.acted = "used an ability"',
            "",
            test_one_attack_or_ability_a_turn_and_no_summoning_after_it,
        ),
        (
            'cards.deck > 0 and "deck"',
            'cards.hand == 0 and "deck"',
            test_a_direct_attack_takes_the_top_card_then_a_hand_card_then_the_game,
        ),
    ],
)
def test_a_broken_rule_fails_its_scenario(kort, old, new, scenario):
    broken = edited(kort, old, new)
    with pytest.raises(AssertionError) as failure:
        scenario(broken, 0)
    assert not isinstance(failure.value, playtest.ScriptError)
