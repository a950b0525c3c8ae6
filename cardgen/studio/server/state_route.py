"""GET /state: the whole preview in one answer, for scripts. The page asks for it in parts."""

from typing import Any
from urllib.parse import urlencode

from cardgen.core.diagnostics import Diagnostic, GameError, UsageError, as_record, summarise
from cardgen.core.progress import unwatched
from cardgen.editor.views.diagnostics import all_diagnostics, diagnostics_in
from cardgen.editor.views.downloads import pages_of
from cardgen.editor.views.summary import summary_of
from cardgen.studio.server.context import RequestContext
from cardgen.studio.server.reading_routes import route

# Pixels along the longer side.
_SIDES, _PAGE = {"small": 460, "large": 1400}, 1500


def _state(asked: RequestContext) -> dict[str, Any]:
    asked.game.look()
    usual = asked._replace(query={"theme": asked.text("theme"), "paper": asked.studio.paper or ""})
    if usual.reading.live and asked.text("size") in summary_of(usual.live)["sizes"]:
        usual = usual._replace(query={**usual.query, "size": asked.text("size")})
    _, live, error = usual.reading
    broken = {"broken": summarise(diagnostics_in(error))} if error else {}
    return (_whole(usual) if live else {}) | broken


def _whole(asked: RequestContext) -> dict[str, Any]:
    game, by_card = summary_of(asked.live), dict[str | None, list[Diagnostic]]()
    for diagnostic in all_diagnostics(asked.live, unwatched):
        by_card.setdefault(
            None if diagnostic.severity == "note" else diagnostic.card_id, []
        ).append(diagnostic)
    first, printouts = game["decks"][0], _printouts(asked, game)
    return {
        **{key: game[key] for key in ("title", "total", "theme", "themes")},
        "card": {"name": game["size"], "safe": first["safeMargin"]}
        | {key: first[key] for key in ("width", "height", "round", "bleed")},
        "shapes": {
            d["name"]: {key: d[key] for key in ("ratio", "cut", "safe")} for d in game["decks"]
        },
        "cards": [_card(asked, card, by_card.get(card["id"], [])) for card in game["cards"]],
        "sizes": list(game["sizes"]),
        **printouts,
        "problems": summarise(by_card.get(None, ())) + printouts["problems"],
    }


def _address(asked: RequestContext, path: str, **more: object) -> str:
    return f"/api/{path}?{urlencode({**asked.query, **more})}"


def _card(
    asked: RequestContext, card: dict[str, Any], diagnostics: list[Diagnostic]
) -> dict[str, Any]:
    sides = {
        side: {
            name: _address(asked, "picture", card=card["id"], side=side, pixels=pixels)
            for name, pixels in _SIDES.items()
        }
        for side in ("front", "back")
    }
    about = {key: card[key] for key in ("id", "name", "count", "deck")}
    return {**about, **sides, "problems": list(map(as_record, diagnostics))}


def _printouts(asked: RequestContext, game: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, list[Any]] = {"sheets": [], "rules": [], "downloads": [], "problems": []}
    titles = [deck["title"] for deck in game["decks"]] if len(game["decks"]) > 1 else ["Cards"]
    parts = [("sheets", "cards", titles), *[("rules", "rules:pdf", ["Rules"])] * game["hasRules"]]
    for key, kind, labels in parts:
        own = asked._replace(query={**asked.query, "kind": kind})
        try:
            made = own.proof_print()
        except UsageError as error:
            found["problems"].append(f"warning: {error}")
            break
        except GameError as error:
            found["problems"] += summarise(error.diagnostics)
            break
        for page in pages_of(made, "long" if key == "sheets" else None):
            source = _address(own, "page", file=page["file"], index=page["index"], pixels=_PAGE)
            found[key].append({"name": page["name"], "src": source, "ratio": page["ratio"]})
        found["downloads"] += (
            {"name": name, "label": f"{label} PDF", "href": _address(own, "download", file=name)}
            for name, label in zip(made.files, labels, strict=False)
        )
    return found


ROUTES = [route("/state", "pages", _state)]
