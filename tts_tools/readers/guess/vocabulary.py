"""What designers call their columns, in the main European languages and Japanese."""

import functools
import re
import unicodedata

# For each meaning, its headers, the likeliest first. A hyphen stands for a space.
_HEADERS = {
    "name": """name cardname title cardtitle nom titre titel kartenname bezeichnung nombre título
        nome titolo naam kaartnaam nazwa tytuł název jméno názov meno namn navn tittel nimi név
        megnevezés nume denumire naziv ime isim название имя наименование назва όνομα
        名前 カード名 名称 タイトル 名 なまえ カード名称 卡名 卡牌名称 名稱 이름""",
    "card": """card cards karte karten carte cartes carta cartas karta karty kaart
        kort карта カード question prompt""",
    "count": """count qty quantity copies qnty quant qte cnt duplication duplicates dupes repeat
        repeats multiplicity how-many anzahl menge stück stückzahl stk anz kopien exemplare
        kartenanzahl quantité exemplaires cantidad copias cant ejemplares unidades quantidade qtd
        qtde quantità copie qtà aantal exemplaren kopieën ilość liczba-kopii liczba-kart sztuk szt
        kopie počet množství kusů antal antall määrä lukumäärä kpl darab darabszám mennyiség
        cantitate količina adet количество кол-во копий копии кількість ποσότητα
        枚数 数量 個数 部数
        投入枚数 デッキ枚数 カード枚数 印刷枚数 张数 張數 수량 매수 amount amt""",
    "likely-count": """# nb nbr nbre num n x 数 枚 liczba frequency freq occurrences print prints db
        initial-quantity initial-qty initial-count initial-copies starting-quantity starting-qty
        starting-count starting-copies 初期枚数""",
    "layout": "layout template vorlage gabarit plantilla szablon",
    "number": "number cardnumber cardno no nr numero nummer numer číslo номер 番号",
    "id": """id cardid uid uuid guid key index idx lp l-p row line serial code ref slug order sort
        collector-number set-number 通し番号 連番""",
    "cost": """cost mana-cost casting-cost mana price cmc kosten manakosten preis coût prix coste
        costo precio custo preço prezzo prijs koszt cena kostnad pris hinta költség стоимость цена
        вартість コスト 費用 価格 マナ 费用 비용""",
    "type": """type cardtype typeline type-line kind category class typ kartentyp kartenart
        kategorie klasse catégorie classe tipo categoría clase soort rodzaj kategoria druh tyyppi
        típus тип вид категория 種類 タイプ 種別 カテゴリ カテゴリー 分類 类型 종류 subtype race
        archetype tribe suit faction element phase 種族 属性""",
    "rarity": """rarity seltenheit rareté rareza raridade rarità zeldzaamheid rzadkość vzácnost
        sällsynthet harvinaisuus ritkaság редкость レアリティ レア度 希少度 稀有度""",
    "text": """rules-text rulestext rules rule text cardtext effect effects ability abilities body
        what-it-does
        regeltext kartentext effekt fähigkeit wirkung regeln texte effet effets capacité pouvoir
        règles texto efecto habilidad reglas efeito habilidade testo effetto abilità tekst efekt
        zdolność działanie schopnost förmåga teksti szöveg hatás текст эффект способность 効果
        テキスト 能力 効果テキスト ルール 효과 description desc beschreibung descripción descrição
        descrizione beschrijving omschrijving opis popis beskrivning beskrivelse kuvaus leírás
        описание 説明 説明文 描述""",
    "flavor": """flavor flavour flavortext flavourtext lore quote fluff snark story tagline joke
        trivia stimmungstext zitat ambiance citation ambientación cita sabor citação citazione
        ambientazione sfeertekst cytat fabularny fabuła żartobliwy цитата художественный
        フレーバー フレーバーテキスト""",
    "art": """art artwork illustration image img picture pic photo portrait graphic bild grafik
        abbildung dessin imagen ilustración arte imagem ilustração immagine illustrazione foto
        afbeelding plaatje obraz obrazek grafika ilustracja obrázek kuva kép изображение картинка
        арт 画像 イラスト 絵 图片""",
    "icon": "icon symbol icône icono icona ikona アイコン",
    "face": "face front cardfront vorderseite recto anverso frente fronte voorkant awers 表面 表",
    "back": """back cardback rückseite verso dos reverso dorso retro achterkant rewers
        рубашка 裏面 裏""",
    "stat": """attack atk att defense defence def health hp life power pow toughness strength str
        speed spd armor armour damage dmg range move movement level lvl rank tier value points pts
        vp score energy gold coins initiative durability weight luck agility dex int p-t stats
        angriff verteidigung leben stärke punkte wert stufe schaden attaque vie pv force valeur
        niveau dégâts ataque defensa vida fuerza puntos valor nivel defesa pontos attacco difesa
        vita forza punti valore aanval verdediging punten waarde atak obrona życie siła punkty
        útok obrana атака защита здоровье сила очки 攻撃 攻撃力 防御 防御力 守備力 体力 パワー
        レベル 点数 勝利点 ap mp sp xp players""",
    "date": """date day time created updated modified changed edited added released release year
        when birthday born duration datum zeit fecha data jour heure päivä dátum дата 日付 日時
        更新日 作成日 時間""",
    "note": """notes note comment comments remarks todo to-do status feedback changelog version
        playtest balance est estimated internal notiz notizen kommentar bemerkung anmerkung remarque
        remarques commentaire commentaires notas nota comentario comentarios commenti opmerking
        opmerkingen uwagi notatki komentarz poznámka заметки примечание комментарий メモ 備考
        コメント readme instructions""",
}
_FILLER = """card cards deck decks the of in per to total each set box game number no nr num # nb
    item print file filename path url link karte karten im pro der de du des la le d dans par carte
    cartes paquet nombre numero en el del por carta cartas mazo no baralho da do di nel della mazzo
    van het kaart kaarten w talii karty kart v balíčku karet i kort карты карт в колоде"""
_LANGUAGE_TAGS = "en eng de fr es it pt nl pl ja jp english"
_TOTALS = """total totals subtotal sub-total grand-total sum average avg mean summe gesamt
    gesamtsumme insgesamt zwischensumme durchschnitt totaux somme sous-total moyenne totales suma
    soma totale totali somma totaal som razem łącznie ogółem celkem součet summa totalt i-alt
    yhteensä összesen итого всего сумма 合計 計 小計 総計 総数 合計枚数 平均 合计"""
_DECKS = "deck decks mazo mazzo baralho talia paquet stapel колода デッキ"
_WORD = re.compile(r"[^\W\d_]+|\d+|#")
_LONGEST_HEADER = 60


def words(text: str) -> tuple[str, ...]:
    """The words of a header, without case, accents or punctuation; `CardName` is two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[A-Z]{2})(?=[A-Z][a-z])", " ", text)
    plain = unicodedata.normalize("NFKD", spaced).casefold().replace("ł", "l")
    return tuple(_WORD.findall("".join(c for c in plain if not unicodedata.combining(c))))


def word_set(text: str) -> frozenset[str]:
    return frozenset(" ".join(words(entry)) for entry in text.split())


_MEANINGS: dict[str, tuple[str, int]] = {}
for _meaning, _entries in _HEADERS.items():
    for _rank, _entry in enumerate(_entries.split()):
        _MEANINGS.setdefault(" ".join(words(_entry)), (_meaning, _rank))
_FILLER_WORDS = word_set(f"{_FILLER} {_LANGUAGE_TAGS}")
_TOTAL_WORDS = word_set(_TOTALS)
_NUMBER_WORDS = word_set("number no nr num # nb nbr nombre numero liczba total")
_HOLDER_WORDS = word_set(f"{_DECKS} talii cards karten cartes cartas kart in per")
DECK_WORDS = word_set(_DECKS)


@functools.lru_cache(maxsize=4096)
def meaning(header: str) -> tuple[str, int]:
    """What the whole header means ("" if unknown), and its rank among that meaning's headers."""
    if len(header) > _LONGEST_HEADER:
        return "", 0
    for text in (header, re.sub(r"[(\[（].*", "", header)):
        parts = words(text)
        if found := _MEANINGS.get(" ".join(parts)):
            return found
        core = [word for word in parts if word not in _FILLER_WORDS]
        if found := _MEANINGS.get(" ".join(core)):
            return found[0], found[1] + 100
        if parts and not core:
            return _meaning_of_filler(parts)
    return "", 0


def _meaning_of_filler(parts: tuple[str, ...]) -> tuple[str, int]:
    """Tells `Number of cards` from `Card number` and `Nombre de la carta`."""
    if parts[0] in _NUMBER_WORDS and _HOLDER_WORDS.intersection(parts[1:]):
        return "count", 200
    if "nombre" in parts:
        return "name", 200
    if len(parts) > 1 and _NUMBER_WORDS.intersection(parts) - {"total"}:
        return "number", 200
    return ("likely-count", 200) if _HOLDER_WORDS.intersection(parts) else ("", 0)


def hints(header: str) -> dict[str, int]:
    """The meanings of the header's single words, as in `Effect (positive)`, with their ranks."""
    found = (_MEANINGS.get(word) for word in reversed(words(header[:_LONGEST_HEADER])))
    return dict(entry for entry in found if entry)


def core_words(text: str) -> set[str]:
    """Without numbers, and the likes of `of` and `cards`."""
    return {word for word in words(text) if word not in _FILLER_WORDS and not word.isdigit()}


def is_total_label(cell: str) -> bool:
    """`Total`, `Total cards:`, `Summe`; but not `Total War`."""
    if len(cell) > 40:
        return False
    parts = [word for word in words(cell) if not word.isdigit()]
    if " ".join(parts) in _TOTAL_WORDS:
        return True
    rest = [word for word in parts if word not in _TOTAL_WORDS]
    return len(rest) < len(parts) and all(
        word in _FILLER_WORDS or word == "all" or meaning(word)[0] == "count" for word in rest
    )
