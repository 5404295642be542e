"""Each folder imports only those before it, and only `logic` touches clingo."""

import ast
from pathlib import Path

import fol_genre

LAYERS = [
    "errors",
    "resources",
    "text",
    "progress",
    "saving",
    "harmony",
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
]
PACKAGE = Path(fol_genre.__file__).parent


def imports():
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_bytes())) if layer in LAYERS else ():
            if isinstance(node, ast.Import):
                yield from ((path.name, layer, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield path.name, layer, node.module


def test_folders_import_one_way():
    own = [
        (file, layer, name.split(".")[1]) for file, layer, name in imports() if name.startswith("fol_genre.")
    ]
    assert len(own) > 100
    assert [each for each in own if LAYERS.index(each[2]) > LAYERS.index(each[1])] == []


def test_only_logic_touches_clingo():
    assert {layer for _, layer, name in imports() if name.split(".")[0] == "clingo"} == {"logic"}


def test_every_public_name_is_there_for_programs_and_for_type_checkers():
    tree = ast.parse((PACKAGE / "__init__.pyi").read_bytes())
    typed = {
        alias.asname for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for alias in node.names
    }
    assert typed - {None} == {getattr(fol_genre, name).__name__ for name in fol_genre.__all__}
