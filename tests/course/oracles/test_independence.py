import ast
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("file", ["quiz.py", "traces.py"])
def test_an_oracle_imports_only_the_standard_library_and_networkx(file):
    imported = set()
    for node in ast.walk(ast.parse(Path(__file__).with_name(file).read_bytes())):
        if isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.add("." * node.level + (node.module or ""))
    assert imported <= {*sys.stdlib_module_names, "networkx"}
