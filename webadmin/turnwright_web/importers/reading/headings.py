"""What a column's heading suggests that it holds."""

import re
from functools import lru_cache
from typing import NamedTuple

from turnwright_web.common.names import squashed

from .values import ORDINALS

# Headings with case, accents, spaces and punctuation taken out. Within a kind, earlier groups are likelier.
_KINDS = {
    "date": (
        "date datum fecha data playedat playedon dateplayed playdate gamedate matchdate datetime dateofplay dateofgame",
        "day when played timestamp night evening tag dag jour start started starttime startedat createdat created",
    ),
    "time": ("time timeofday uhrzeit zeit heure hora tijd",),
    "game": (
        "game gamename gametitle boardgame nameofgame gameplayed spiel jeu juego gioco spel jogo",
        "title objectname item",
    ),
    "id": (
        "gameid gameno gamenr gamenum gamenumber gameindex gamekey gameuuid matchid matchno matchnum matchnumber match "
        "playid playno playnumber play resultid tableid partie partida partita spielnr spielid",
        "id no nr num number round roundno roundnumber rd table tableno tablenumber heat pod group event eventid week "
        "session sessionid season tournament tourney stage division league runde tisch ronde tour ronda mesa",
    ),
    "player": (
        "player playername spieler spielername joueur jugador giocatore speler jogador spelare",
        "name fullname nom nombre nome naam person who participant competitor member gamer",
        "username user nickname nick handle",
        "playerid userid",
    ),
    "players": ("players playernames names participants joueurs jugadores spelers",),
    "team": ("team teamname teamno teamid teamnumber equipe equipo mannschaft",),
    "score": (
        "finalscore totalscore totalpoints finalpoints totalvp totalvps finalvp totalpts scoretotal pointstotal total "
        "endscore grandtotal finaltotal totalvictorypoints gesamt gesamtpunkte totaal totale",
        "score scores points pts vp vps victorypoints playerscore gamescore goals tore punkte siegpunkte puntos punti "
        "punten pontos puntuacion punteggio poang sum summe",
    ),
    "place": (
        "place rank position pos placing placement ranking finish finishposition finishingposition finalplace "
        "finalrank finalposition playerrank platz platzierung rang plaats puesto posicion posto classement",
    ),
    "won": ("won win iswinner iswin haswon didwin victory winloss wl gewonnen sieg",),
    "drawn": ("draw drawn isdraw tie tied istie remis",),
    "outcome": ("result outcome ergebnis resultat resultado risultato uitslag",),
    "faction": ("faction character corporation corp civilization civilisation civ race role deck commander army",),
    "statistic": ("bonus penalty handicap elo rating wins losses draws kills turn price amount balance sets legs",),
    "other": (
        "notes note comment comments remarks location venue host dealer late duration length minutes mins hours year "
        "month weekday playercount numplayers numberofplayers noofplayers nplayers count rounds turns average avg mean "
        "median max min high low highest lowest best worst margin diff difference spread check checksum index row "
        "unnamed games hands hand pot buyin stake fee version seed seat map expansion expansions email attendance",
    ),
}
_WORDS = {
    word: (kind, tier) for kind, tiers in _KINDS.items() for tier, words in enumerate(tiers) for word in words.split()
}

WINNER, LOSER, OPPONENT, PARTNER = "rank 1", "loser", "opponent", "partner"
_MARKERS = {
    **dict.fromkeys(["winner", "winners", "winning", "wonby", "sieger", "gewinner", "gagnant", "ganador"], WINNER),
    **dict.fromkeys(["loser", "losers", "losing", "verlierer", "perdant", "perdedor", "last"], LOSER),
    **dict.fromkeys(["opponent", "opponents", "opp", "versus", "vs", "against", "gegner"], OPPONENT),
    **dict.fromkeys(["partner", "teammate"], PARTNER),
    **dict.fromkeys(["home", "heim", "local"], "home"),
    **dict.fromkeys(["away", "visitor", "visiting", "gast", "visitante"], "away"),
    **{colour: colour for colour in ("white", "black", "red", "blue", "green", "yellow")},
    **{word: str(count) for count, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)},
    **{word: f"rank {count}" for count, word in enumerate(ORDINALS, 1)},
    "runnerup": "rank 2",
}
_MARKER = "|".join(sorted(_MARKERS, key=len, reverse=True)) + r"|\d{1,2}(?:st|nd|rd|th)?|[a-h]"
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_PHRASE = re.compile(rf"({_WORD})??({_MARKER})({_WORD})?(?:{_MARKER})??({_WORD})?")
_FIRST_NAMES = frozenset(["max", "min", "nick", "dag", "ronda", "win", "tag", "rang", "mesa"])
_SCORE_LIKE = re.compile(r"score|point|pts|total|vp|punkt")


class Heading(NamedTuple):
    kind: str = ""
    tier: int = 0
    marker: str = ""
    """Which side the column belongs to: "2" in Score 2, "home" in HomeTeam, "rank 1" in Winner."""
    plural: bool = False


@lru_cache(maxsize=5000)
def heading_of(text: str) -> Heading:
    word = squashed(text)
    if word in _WORDS:
        kind, tier = _WORDS[word]
        return Heading("player", plural=True) if kind == "players" else Heading(kind, tier)
    word = re.sub(r"^s(?=\d+$)", "score", re.sub(r"^p(?=\d)", "player", re.sub(r"no(?=\d)", "", word)))
    found = _PHRASE.fullmatch(word)
    if not found:
        return Heading("date", 2) if re.search(r"(?i)(\b|_)date(\b|_)|^date|date$", text) else Heading()
    before, mark, *after = found.groups()
    kinds = [_WORDS[part] for part in (before, *after) if part]
    if len(mark) == 1 and mark.isalpha() and not (before or re.match(r"\w[\W_]", text)):
        return Heading()  # Names such as Ed and Gwin only look like a side's letter and a word.
    marker = _MARKERS.get(mark) or (f"rank {mark[:-2]}" if mark[0].isdigit() and not mark.isdigit() else mark)
    if kinds and kinds[-1][0] in ("player", "team") and (mark in ORDINALS or re.fullmatch(r"\d+\D+", mark)):
        marker = marker.removeprefix("rank ")  # The first player is the one who starts.
    kind, tier = kinds[-1] if kinds else ("player", 0)
    if kind == "id" and kinds[0][0] in ("player", "team"):
        kind, tier = "player", 3
    if kind == "place" and marker.startswith("rank"):
        kind = "player"
    if not kinds and marker.isdigit():
        marker = f"rank {marker}"
    if kind in ("player", "players", "team"):
        return Heading("player", tier + (kind == "team"), marker, mark in ("losers", "opponents"))
    return Heading(kind, tier, marker)


def is_heading(text: str) -> bool:
    """Whether a cell is a word that heads a column of results, such as Date or Winner, and is nobody's name."""
    kind, tier = _WORDS.get(squashed(text), ("", 0))
    is_common = kind == "score" or (kind not in ("", "other", "faction") and tier == 0)
    return (is_common or _MARKERS.get(squashed(text)) in (WINNER, LOSER)) and not is_also_a_name(text)


def is_score_like(text: str) -> bool:
    return bool(_SCORE_LIKE.search(squashed(text)))


def owner_of(text: str) -> str:
    """The name in a heading such as "Ada's score", "AdaScore" or "points_bo"."""
    word, gap = r"(?i:scores?|points|pts|total|vp)", r"(?:[\s_:.(-]+|(?<=[a-z])(?=[A-Z]))"
    return re.sub(rf"^{word}[\s_:.-]+(?=\w)|(?:['’][sS])?{gap}{word}\)?$", "", text[:300]) or text


def is_also_a_name(text: str) -> bool:
    """Max and Nick mean something as headings, and Ida reads as the id of side A."""
    kind, _, marker, _ = heading_of(text)
    lettered = len(marker) == 1 and marker.isalpha() and kind not in ("player", "score")
    return lettered or squashed(text) in _FIRST_NAMES
