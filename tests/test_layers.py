"""Each folder imports only those before it, and only `logic` touches clingo."""

import ast
from collections import Counter
from pathlib import Path

import networkx as nx

import fol_genre

LAYERS = [
    "errors",
    "resources",
    "text",
    "progress",
    "saving",
    "harmony",
    "recognition",
    "formats",
    "datasets",
    "logic",
    "learning",
    "evaluation",
    "workbench",
    "reporting",
    "exports",
    "api",
    "estimators",
    "cli",
    "__main__",
]
PACKAGE = Path(fol_genre.__file__).parent


def imports():
    """Each module with what it imports, wherever the statement stands."""
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                for alias in node.names:
                    inner = PACKAGE.parent.joinpath(*node.module.split("."), alias.name)
                    is_module = inner.is_dir() or inner.with_suffix(".py").is_file()
                    yield module, f"{node.module}.{alias.name}" if is_module else node.module


OWN_IMPORTS = [pair for pair in imports() if all(name.startswith("fol_genre.") for name in pair)]


def layer(module):
    return LAYERS.index(module.split(".")[1])


def test_folders_import_one_way():
    assert len(OWN_IMPORTS) > 100
    assert [(module, other) for module, other in OWN_IMPORTS if layer(other) > layer(module)] == []


def test_there_is_no_import_cycle_even_inside_functions():
    assert next(nx.simple_cycles(nx.DiGraph(OWN_IMPORTS)), None) is None


def test_no_folder_has_more_than_twenty_modules():
    assert max(Counter(path.parent for path in PACKAGE.rglob("*.py")).values()) <= 20


def test_only_logic_touches_clingo():
    assert {layer(module) for module, other in imports() if other.startswith("clingo")} == {
        LAYERS.index("logic")
    }


def test_every_public_name_is_there_for_programs_and_for_type_checkers():
    tree = ast.parse((PACKAGE / "__init__.py").read_bytes())
    imported = {alias.name for node in tree.body if isinstance(node, ast.ImportFrom) for alias in node.names}
    assert imported == {getattr(fol_genre, name).__name__ for name in fol_genre.__all__}
