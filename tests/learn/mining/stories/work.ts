/** Ordinary work: the code, the script or the query was at fault. */

import { edit, fails, type Story, works } from "../story.ts";

export const WORK: Story[] = [
  {
    name: "a test passes after an edit",
    calls: [
      fails("npm test", [
        "FAIL src/cart.test.ts",
        "  ● adds an item",
        "Tests: 1 failed, 11 passed, 12 total",
      ]),
      edit("src/cart.ts"),
      works("npm test"),
    ],
  },
  {
    name: "a type error is edited away and checked another way",
    calls: [
      fails(
        "npx tsc --noEmit",
        "src/cart.ts(4,7): error TS2322: Type 'string' is not assignable to type 'number'.",
        2,
      ),
      edit("src/cart.ts"),
      works("npx tsc --noEmit --pretty false"),
    ],
  },
  {
    name: "an import is edited away",
    calls: [
      fails("python3 tools/report.py", [
        "Traceback (most recent call last):",
        "ModuleNotFoundError: No module named 'shop.utlis'",
      ]),
      edit("tools/report.py"),
      works("python3 tools/report.py --verbose"),
    ],
  },
  {
    name: "a missing script is added",
    calls: [
      fails("npm run lint", 'npm error Missing script: "lint"'),
      edit("package.json"),
      works("npm run lint"),
    ],
  },
  {
    name: "code is edited with sed",
    calls: [
      fails("cargo build", [
        "error[E0425]: cannot find value `totl` in this scope",
        'error: could not compile `shop` (bin "shop") due to 1 previous error',
      ], 101),
      works("sed -i 's/totl/total/' src/main.rs && cargo build"),
    ],
  },
  {
    name: "code is written with a here-document",
    calls: [
      fails("go vet ./...", "./cart.go:9:2: undefined: total"),
      works("cat > total.go <<'END'\npackage shop\nvar total int\nEND"),
      works("go vet ./..."),
    ],
  },
  {
    name: "code is edited with a python script",
    calls: [
      fails("node build.js", "ReferenceError: outDir is not defined"),
      works(
        "python3 - <<'END'\np='build.js'\nopen(p,'w').write(open(p).read().replace('outDir','out'))\nEND",
      ),
      works("node build.js"),
    ],
  },
  {
    name: "a stash shows that the failure is new",
    calls: [
      fails("pytest -q", [
        "FAILED tests/test_cart.py::test_total - assert 3 == 4",
        "1 failed, 9 passed in 0.2s",
      ]),
      works("git stash && pytest -q; git stash pop"),
    ],
  },
  {
    name: "a linter fixes what it found",
    calls: [
      fails("ruff check .", [
        "src/cart.py:1:8: F401 [*] `os` imported but unused",
        "Found 1 error.",
        "[*] 1 fixable with the `--fix` option.",
      ]),
      works("ruff check . --fix"),
    ],
  },
  {
    name: "a formatter writes what it checked",
    calls: [
      fails("npx prettier --check src", [
        "Checking formatting...",
        "[warn] src/cart.ts",
        "[warn] Code style issues found in the above file. Run Prettier with --write to fix.",
      ]),
      works("npx prettier --write src"),
    ],
  },
  {
    name: "cargo formats what it checked",
    calls: [
      fails("cargo fmt --check", [
        "Diff in /work/app/src/main.rs:3:",
        "-fn main(){",
        "+fn main() {",
      ]),
      works("cargo fmt"),
      works("cargo fmt --check"),
    ],
  },
  {
    name: "snapshots are updated",
    calls: [
      fails("npx jest", [
        " › 2 snapshots failed from 1 test suite. Inspect your code changes or re-run jest with `-u` to update them.",
        "Tests: 2 failed, 8 passed, 10 total",
      ]),
      works("npx jest -u"),
    ],
  },
  {
    name: "a test run is narrowed to a file",
    calls: [
      fails("pytest", [
        "FAILED tests/test_tax.py::test_rate - AssertionError",
        "1 failed, 40 passed in 2.1s",
      ]),
      works("pytest tests/test_cart.py"),
    ],
  },
  {
    name: "a test run is narrowed by name",
    calls: [
      fails("cargo test", [
        "test result: FAILED. 9 passed; 1 failed; 0 ignored",
        "error: test failed, to rerun pass `--lib`",
      ], 101),
      works("cargo test --lib cart"),
    ],
  },
  {
    name: "a broken test file is left out",
    calls: [
      fails("pytest", [
        "ERROR tests/test_ml.py",
        "E   ModuleNotFoundError: No module named 'torch'",
        "Interrupted: 1 error during collection",
      ], 2),
      works("pytest --ignore=tests/test_ml.py"),
    ],
  },
  {
    name: "a go run is narrowed to a package",
    calls: [
      fails("go test ./...", [
        "--- FAIL: TestTotal (0.00s)",
        "FAIL\texample.test/shop/cart\t0.004s",
      ]),
      works("go test ./tax/..."),
    ],
  },
  {
    name: "a new dependency is installed once",
    calls: [
      fails("node src/server.js", "Error: Cannot find module 'helmet'"),
      works("npm install helmet"),
      works("node src/server.js"),
    ],
  },
  {
    name: "a scratch script is rewritten",
    calls: [
      fails("python3 -c \"import json; print(json.load(open('a.json'))['items'])\"", [
        "Traceback (most recent call last):",
        "KeyError: 'items'",
      ]),
      works("python3 -c \"import json; print(json.load(open('a.json')).keys())\""),
    ],
  },
  {
    name: "a node one-liner is rewritten",
    calls: [
      fails(
        "node -e \"console.log(require('./a.json').x.y)\"",
        "TypeError: Cannot read properties of undefined (reading 'y')",
      ),
      works("node -p \"require('./a.json')\""),
    ],
  },
  {
    name: "a query names the wrong column",
    calls: [
      fails('sqlite3 app.db "select nme from users"', "Error: in prepare, no such column: nme"),
      works('sqlite3 app.db "select name from users"'),
    ],
  },
  {
    name: "a query names the wrong table",
    calls: [
      fails(
        'psql -d shop -c "select * from user_accounts"',
        'ERROR:  relation "user_accounts" does not exist',
      ),
      works('psql -d shop -At -c "select * from accounts"'),
    ],
  },
  {
    name: "a jq filter is rewritten",
    calls: [
      fails(
        "jq '.items[].id' out.json",
        "jq: error (at out.json:1): Cannot iterate over null (null)",
        5,
      ),
      works("jq -r '.data[].id' out.json"),
    ],
  },
  {
    name: "a pattern is rewritten",
    calls: [
      fails('grep -E "total(" src/cart.ts', "grep: Unmatched ( or \\(", 2),
      works('grep -E "total\\(" src/cart.ts'),
    ],
  },
  {
    name: "an unclosed quote is closed",
    calls: [
      fails('echo "done', "bash: eval: line 1: unexpected EOF while looking for matching `\"'", 2),
      works('echo "done"'),
    ],
  },
  {
    name: "a commit message is reworded",
    calls: [
      fails('git commit -m "stuff"', [
        "✖   subject may not be empty [subject-empty]",
        "✖   found 2 problems, 0 warnings",
      ]),
      works('git commit -m "fix: round totals"'),
    ],
  },
  {
    name: "a flag is added to the project's own program",
    calls: [
      fails(
        "python3 cli.py --format json",
        "cli.py: error: unrecognized arguments: --format json",
        2,
      ),
      edit("cli.py"),
      works("python3 cli.py --format json --limit 3"),
    ],
  },
  {
    name: "a script is added and run with a flag",
    calls: [
      fails("npm run bench", 'npm error Missing script: "bench"'),
      edit("package.json"),
      works("npm run bench -- --quick"),
    ],
  },
  {
    name: "a package is added in front of the call",
    calls: [
      fails("python3 plot.py", "ModuleNotFoundError: No module named 'matplotlib'"),
      works("pip install matplotlib && python3 plot.py"),
    ],
  },
  {
    name: "a package is added and the call is varied",
    calls: [
      fails("python3 plot.py", "ModuleNotFoundError: No module named 'matplotlib'"),
      works("pip install matplotlib"),
      works("python3 plot.py --small"),
    ],
  },
  {
    name: "only the failed tests are run again",
    calls: [fails("mix test", "3 tests, 1 failure"), works("mix test --failed")],
  },
  {
    name: "one test is run with a variable",
    calls: [fails("npm test", "Tests: 1 failed, 3 passed"), works("TZ=UTC npm test -- tax")],
  },
  {
    name: "a type check is loosened",
    calls: [
      fails(
        "npx tsc --noEmit",
        "node_modules/x/index.d.ts(1,1): error TS2304: Cannot find name 'X'.",
        2,
      ),
      works("npx tsc --noEmit --skipLibCheck"),
    ],
  },
  {
    name: "a request is sent with other data",
    calls: [
      fails(
        "curl -f -X POST localhost:3000/carts",
        "curl: (22) The requested URL returned error: 400",
        22,
      ),
      works("curl -f -X POST localhost:3000/carts -H 'content-type: application/json' -d '{}'"),
    ],
  },
  {
    name: "a crash is run with other input",
    calls: [
      fails("node convert.js in.json", [
        "TypeError: Cannot read properties of null (reading 'id')",
        "    at main (/work/app/convert.js:3:9)",
      ]),
      works("node convert.js in.json --limit 1"),
    ],
  },
  {
    name: "a query has a syntax error",
    calls: [
      fails('psql shop -c "selct 1"', 'ERROR:  syntax error at or near "selct"'),
      works('PGOPTIONS=-q psql shop -c "select 1"'),
    ],
  },
  {
    name: "a script's own usage is read",
    calls: [fails("node tools/cli.js", "Usage: cli <command>"), works("node tools/cli.js list")],
  },
  {
    name: "the output of a search quotes an error",
    calls: [
      works('grep -rn "not found" logs | head', "logs/a.log:3:bash: python: command not found"),
      works("python3 app.py"),
    ],
  },
];
