import pytest

from paydown.languages.typescript.flow import flow
from paydown.parsing.flow import method_bodies


def kinds(repo):
    return {(link.path, link.target_path): link.kind for link in repo.code().links}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("import { run } from './lib/index.js'; run();", "runtime"),
        ("const { run } = require('./lib'); run();", "runtime"),
        ("export * from './lib';", "runtime"),
        ("export const later = () => import('./lib');", "lazy"),
        ("import type { Shape } from './lib'; let s: Shape;", "type-only"),
        ("import { Shape } from './lib'; let s: Shape;", "type-only"),
        ("import {} from './lib';", "runtime"),
    ],
)
def test_each_way_to_import(repo, text, kind):
    repo.write({"lib/index.ts": "export interface Shape {}\nexport function run() {}", "app.ts": text})
    assert kinds(repo) == {("app.ts", "lib/index.ts"): kind}


def test_each_workspace_has_its_own_aliases(repo):
    repo.write(
        {"base.json": '{ // shared\n "compilerOptions": {"baseUrl": "common",}, }', "common/log.ts": ""}
    )
    for name in ("web", "api"):
        settings = '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}'
        repo.write(
            {f"{name}/tsconfig.json": settings, f"{name}/src/a.ts": "import '@/b';", f"{name}/src/b.ts": ""}
        )
    repo.write({"job/tsconfig.json": '{"extends": "../base.json"}', "job/run.ts": "import 'log';"})
    assert set(kinds(repo)) == {
        ("web/src/a.ts", "web/src/b.ts"),
        ("api/src/a.ts", "api/src/b.ts"),
        ("job/run.ts", "common/log.ts"),
    }


def test_a_package_name_means_a_workspace_and_never_a_file_named_alike(repo):
    repo.write(
        {
            "package.json": '{"workspaces": ["packages/*"]}',
            "packages/ui/package.json": '{"name": "@shop/ui", "exports": {"./button": "./src/button.tsx"}}',
            "packages/ui/src/button.tsx": "export const Button = () => <b>go</b>;",
            "app/uuid.ts": "export const v4 = 1;",
            "app/page.jsx": "import { v4 } from 'uuid';\nimport { Button } from '@shop/ui/button';\n<Button id={v4} />",
        }
    )
    assert kinds(repo) == {("app/page.jsx", "packages/ui/src/button.tsx"): "runtime"}


def test_tests_and_bundles_are_left_out(repo):
    others = ("a.test.ts", "setupTests.ts", "__tests__/b.ts", "jquery.min.js", "node_modules/x/index.js")
    repo.write(
        dict.fromkeys(("src/a.ts", *others), "let a = 1;") | {"bundle.js": "var a=function(){};" * 900}
    )
    assert list(repo.code().files) == ["src/a.ts"]


def test_the_scripts_of_a_built_manual_are_generated(repo):
    manual = ("docs/index.html", "docs/dynsections.js", "docs/search/all_0.js")
    own = ["src/app.js", "src/searchindex.js"]
    assert list(repo.write(dict.fromkeys((*manual, *own), "let a = 1;")).code().files) == own


def test_a_lib_folder_among_assets_is_vendored_only_with_other_copies(repo):
    copies = ("static/lib/a.min.js", "static/lib/b.min.js", "static/lib/base64.js")
    own = ["lib/core.js", "static/app.js", "www/lib/own.js"]
    repo.write(
        dict.fromkeys((*copies, *own, "lib/a.min.js", "lib/b.min.js", "www/lib/a.min.js"), "let a = 1;")
    )
    assert list(repo.code().files) == own


def test_a_hoisted_function_is_never_offered_for_extraction():
    source = "function outer() {\n  helper();\n  function helper() {}\n}"
    assert [each.escapes for each in method_bodies(flow(".js"), source, [1])[1]] == [False, True]


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("export default supported && function (config) {}", ["default"]),
        ("export const render = memo(() => {})", ["render"]),
        ("app.get('/', (request) => {})", ["(get callback)"]),
        ("(function () { function one() {} function two() {} })();", ["one", "two"]),
        ("(function () { var n = 1; on('click', () => n); })();", ["(on callback)"]),
        ("(async () => { if (ready) await run() })(); require``", ["(anonymous)"]),
    ],
)
def test_functions_without_a_name(repo, source, names):
    assert [
        method.name for method in repo.write({"a.js": source}).code().files["a.js"].classes[0].methods
    ] == names
