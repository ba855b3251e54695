"""Small plugins with words, written to disk as an installer leaves them."""

TOWN = """
import subdivision_core as sub
from subdivision_core.base import BASE

def fee(context):
    yield sub.ScoreItem(1, note="a fee")
    yield sub.ScoreItem(2, note=sub.translate("a fee on {at}", at="A1"))

def wet(context, kind, at):
    return "too wet" if at == "D4" else None

LAW = sub.PlayRule(id="NAME:law", text="No piers.", forbid=wet)
FEE = sub.ScoringRule(id="NAME:fee", category="fees", score=fee)
TOWN = BASE.derive(id="NAME:town").with_improvement(sub.ImprovementKind(id="bank"))
for zone in BASE.zones:
    TOWN = TOWN.with_zone(zone.id, builds="bank")
TOWN = TOWN.with_play_rule(LAW).with_scoring(FEE)

@sub.hookimpl
def subdivision_variants():
    return [TOWN]
"""


def write_catalogue(folder, name, words, code="zh_TW", encoding="utf-8"):
    """Write the text of a catalogue, or one made of some translations."""
    if isinstance(words, dict):
        words = "\n".join(f'msgid "{key}"\nmsgstr "{value}"\n' for key, value in words.items())
    path = folder / "locale" / code / "LC_MESSAGES" / f"subdivision_{name}.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(words.encode(encoding))
    return path


def install_plugin(site, name, words, *, is_package=False, source=TOWN, file=None, **catalogue):
    """Install a module called ``name``, with the variant ``name:town`` and a catalogue."""
    module = site / name / "__init__.py" if is_package else site / f"{name}.py"
    files = [module, write_catalogue(module.parent, file or name, words, **catalogue)]
    module.write_text(source.replace("NAME", name), "utf-8")
    (info := site / f"{name}-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[subdivision]\n{name} = {name}\n")
    listed = [path.relative_to(site).as_posix() for path in (*files, *info.iterdir())]
    (info / "RECORD").write_text("".join(f"{path},,\n" for path in listed))
