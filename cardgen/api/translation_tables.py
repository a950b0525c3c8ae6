"""All that a game has to translate outside its cells and its Markdown, ready to paste."""

from collections.abc import Mapping

from cardgen.game.definition import read_written
from cardgen.game.game_files import locate
from cardgen.game.languages import chosen_language, fixed_texts
from cardgen.game.nodes import nodes_in
from cardgen.game.rulesheet_file import markdown_in, text_of
from cardgen.game.wording import english
from cardgen.host.interface import Host
from cardgen.source.writing.toml_writing import value_text


def to_translate(host: Host, game: str | None, code: str) -> str:
    """The language's tables as TOML, with the original wherever they have nothing yet."""
    written = read_written(locate(host, game))
    language, given = chosen_language(written.spec, code)
    markdown, _ = markdown_in(
        written.root, written.spec.rulesheet_settings.file, language, given.rulesheet
    )
    nodes = nodes_in(written.layouts.values())
    texts = fixed_texts(nodes, written.rules, text_of(markdown))
    own = {value_text(text): language.texts.get(text, text) for text in texts}
    tables: dict[str, Mapping[str, object]] = {
        "texts": own,
        "words": {**english(), **language.words},
    }
    return "\n\n".join(
        f"[languages.{language.code}.{name}]\n"
        + "\n".join(f"{key} = {value_text(value)}" for key, value in table.items())
        for name, table in tables.items()
        if table
    )
