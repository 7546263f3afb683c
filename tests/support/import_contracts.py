"""A type of contract for import-linter that lists the allowed imports, not the forbidden ones."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class SelfContained(Contract):
    """`package` imports only its own modules, the standard library and `libraries`."""

    package = fields.StringField()
    libraries = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        own = {self.package, *graph.find_descendants(self.package)}
        allowed = {*own, *sys.stdlib_module_names, *self.libraries}
        others = [
            f"{module} -> {imported}"
            for module in sorted(own)
            for imported in sorted(graph.find_modules_directly_imported_by(module) - allowed)
        ]
        return ContractCheck(kept=not others, metadata={"others": others})

    def render_broken_contract(self, check):
        for line in check.metadata["others"]:
            output.print_error(line)
