/** Lessons about package managers, runtimes and their environments. */

import { fails, type Story, works } from "../story.ts";

export const PACKAGES: Story[] = [
  {
    name: "npm is missing and pnpm works",
    calls: [fails("npm test", "bash: line 1: npm: command not found", 127), works("pnpm test")],
    lesson: '`npm` fails with "command not found". Use `pnpm` instead, as in `pnpm test`.',
  },
  {
    name: "npm cannot install a pnpm workspace",
    calls: [
      fails("npm install", [
        "npm error code EUNSUPPORTEDPROTOCOL",
        'npm error Unsupported URL Type "workspace:": workspace:*',
        "npm error A complete log of this run can be found in: /home/dev/.npm/_logs/2025-03-01T09_59_47_106Z-debug-0.log",
      ]),
      works("ls -a"),
      works("pnpm install"),
    ],
    lesson:
      "`npm install` fails with \"Unsupported URL Type 'workspace:': workspace:*\". Use `pnpm install` instead.",
  },
  {
    name: "yarn refuses a project that is set up for pnpm",
    calls: [
      fails(
        "yarn add zod",
        'error This project\'s package.json defines "packageManager": "yarn@pnpm@9.1.0". However the current global version of Yarn is 1.22.22.',
      ),
      works("pnpm add zod"),
    ],
    lesson:
      "`yarn add` fails with \"This project's package.json defines 'packageManager': 'yarn@pnpm@<n>'\". Use `pnpm add` instead.",
  },
  {
    name: "a script has another name",
    calls: [
      fails("npm test", [
        'npm error Missing script: "test"',
        "npm error",
        "npm error To see a list of scripts, run:",
        "npm error   npm run",
      ]),
      works("cat package.json"),
      works("npm run test:unit"),
    ],
    lesson: "`npm test` fails with \"Missing script: 'test'\". Use `npm run test:unit` instead.",
  },
  {
    name: "a pnpm script has another name",
    calls: [
      fails("pnpm typecheck", [
        ' ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "typecheck" not found',
        "",
        'Did you mean "pnpm type-check"?',
      ], 254),
      works("pnpm type-check"),
    ],
    lesson:
      "`pnpm typecheck` fails with \"Command 'typecheck' not found\". Use `pnpm type-check` instead.",
  },
  {
    name: "a missing script is replaced by the tool itself",
    calls: [
      fails("npm run typecheck", 'npm error Missing script: "typecheck"'),
      works("npx tsc --noEmit"),
    ],
    lesson:
      "`npm run typecheck` fails with \"Missing script: 'typecheck'\". Use `npx tsc --noEmit` instead.",
  },
  {
    name: "a local tool needs npx",
    calls: [
      fails("tsc --noEmit", "(eval):1: command not found: tsc", 127),
      works("npx tsc --noEmit"),
    ],
    lesson: '`tsc` fails with "command not found". Use `npx tsc` instead.',
  },
  {
    name: "pnpm adds to the workspace root only when told to",
    calls: [
      fails(
        "pnpm add -D prettier",
        " ERR_PNPM_ADDING_TO_ROOT  Running this command will add the dependency to the workspace root, which might not be what you want - if you really meant it, make it explicit by running this command again with the -w flag (or --workspace-root).",
      ),
      works("pnpm add -D -w prettier"),
    ],
    lesson:
      '`pnpm add` fails with "Running this command will add the dependency to the workspace root, which might not be what you want - if you…". Use `pnpm add -w` instead.',
  },
  {
    name: "a client has to be generated first",
    calls: [
      fails("npm run seed", [
        'Error: @prisma/client did not initialize yet. Please run "prisma generate" and try to import it again.',
        "    at new PrismaClient (/work/app/node_modules/.prisma/client/default.js:43:11)",
      ]),
      works("npx prisma generate"),
      works("npm run seed"),
    ],
    lesson:
      '`npm run seed` fails with "@prisma/client did not initialize yet". Run `npx prisma generate` first.',
  },
  {
    name: "browsers have to be installed first",
    calls: [
      fails("npx playwright test", [
        "Error: browserType.launch: Executable doesn't exist at /home/dev/.cache/ms-playwright/chromium-1140/chrome-linux/chrome",
        "╔═════════════════════════════════════════════════════════════╗",
        "║ Looks like Playwright Test was just installed or updated.   ║",
        "║ Please run the following command to download new browsers:  ║",
        "║     npx playwright install                                  ║",
        "╚═════════════════════════════════════════════════════════════╝",
      ]),
      works("npx playwright install chromium"),
      works("npx playwright test"),
    ],
    lesson:
      '`npx playwright test` fails with "browserType.launch: Executable doesn\'t exist at <path>". Run `npx playwright install chromium` first.',
  },
  {
    name: "node cannot run TypeScript",
    calls: [
      fails("node scripts/migrate.ts", [
        'TypeError [ERR_UNKNOWN_FILE_EXTENSION]: Unknown file extension ".ts" for /work/app/scripts/migrate.ts',
        "    at Object.getFileProtocolModuleFormat [as file:] (node:internal/modules/esm/get_format:160:9)",
      ]),
      works("npx tsx scripts/migrate.ts"),
    ],
    lesson:
      "`node scripts/migrate.ts` fails with \"TypeError [ERR_UNKNOWN_FILE_EXTENSION]: Unknown file extension '.ts' for <path>\". Use `npx tsx scripts/migrate.ts` instead.",
  },
  {
    name: "a build needs a larger heap",
    calls: [
      fails("npm run build", [
        "<--- JS stacktrace --->",
        "",
        "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory",
        " 1: 0xb8a3a0 node::Abort() [node]",
      ], 134),
      works("NODE_OPTIONS=--max-old-space-size=8192 npm run build"),
    ],
    lesson:
      '`npm run build` fails with "Reached heap limit Allocation failed - JavaScript heap out of memory". Use `NODE_OPTIONS=--max-old-space-size=8192 npm run build` instead.',
  },
  {
    name: "vitest has no jest flag",
    calls: [
      fails("npx vitest run --runInBand", [
        "file:///work/app/node_modules/vitest/dist/chunks/cac.js:404",
        "          throw new CACError(`Unknown option \\`${name.length > 1 ? `--${name}` : `-${name}`}\\``);",
        "                ^",
        "",
        "CACError: Unknown option `--runInBand`",
      ]),
      works("npx vitest run"),
    ],
    lesson:
      "`npx vitest run --runInBand` fails with \"CACError: Unknown option '--runInBand'\". Leave out `--runInBand`.",
  },
  {
    name: "jest renamed a flag",
    calls: [
      fails(
        "npx jest --testPathPattern auth",
        'Option "testPathPattern" was replaced by "--testPathPatterns". "--testPathPatterns" is only available as a command-line option.',
      ),
      works("npx jest --testPathPatterns auth"),
    ],
    lesson:
      "`npx jest` fails with \"Option 'testPathPattern' was replaced by '--testPathPatterns'. '--testPathPatterns' is only available as a…\". Use `npx jest --testPathPatterns` instead.",
  },
  {
    name: "the project needs a newer node",
    calls: [
      fails("yarn build", [
        'error web@1.0.0: The engine "node" is incompatible with this module. Expected version ">=20". Got "18.19.0"',
        "error Commands cannot run with an incompatible environment.",
      ]),
      works("nvm use 20 && yarn build"),
    ],
    lesson:
      "`yarn build` fails with \"web@<n>: The engine 'node' is incompatible with this module\". Use `nvm use 20 && yarn build` instead.",
  },
  {
    name: "bun's own runner is not the project's",
    calls: [
      fails("bun test", [
        "error: Vitest failed to access its internal state.",
        " 0 pass",
        " 4 fail",
      ]),
      works("bun run test"),
    ],
    lesson:
      '`bun test` fails with "Vitest failed to access its internal state". Use `bun run test` instead.',
  },
  {
    name: "deno needs a permission",
    calls: [
      fails(
        "deno test",
        'error: NotCapable: Requires env access to "HOME", run again with the --allow-env flag',
      ),
      works("deno test --allow-env"),
    ],
    lesson:
      "`deno test` fails with \"NotCapable: Requires env access to 'HOME', run again with the --allow-env flag\". Use `deno test --allow-env` instead.",
  },
  {
    name: "python is python3",
    calls: [
      fails("python manage.py migrate", "zsh: command not found: python", 127),
      works("python3 manage.py migrate"),
    ],
    lesson: '`python` fails with "command not found". Use `python3` instead.',
  },
  {
    name: "python is python3 for an inline script too",
    calls: [
      fails(
        'python -c "import sys; print(sys.version_info)"',
        "/bin/bash: line 1: python: command not found",
        127,
      ),
      works('python3 -c "import sys; print(sys.version_info)"'),
    ],
    lesson: '`python` fails with "command not found". Use `python3` instead.',
  },
  {
    name: "pip is reached through python",
    calls: [
      fails("pip install -r requirements.txt", "(eval):1: command not found: pip", 127),
      works("python3 -m pip install -r requirements.txt"),
    ],
    lesson: '`pip` fails with "command not found". Use `python3 -m pip` instead.',
  },
  {
    name: "pytest lives in uv's environment",
    calls: [
      fails("pytest tests/test_api.py -x", "bash: pytest: command not found", 127),
      works("uv run pytest tests/test_api.py -x"),
    ],
    lesson: '`pytest` fails with "command not found". Use `uv run pytest` instead.',
  },
  {
    name: "a dependency lives in the virtual environment",
    calls: [
      fails("python3 manage.py check", [
        "Traceback (most recent call last):",
        '  File "/work/app/manage.py", line 11, in main',
        "    from django.core.management import execute_from_command_line",
        "ModuleNotFoundError: No module named 'django'",
      ]),
      works("source .venv/bin/activate && python3 manage.py check"),
    ],
    lesson:
      "`python3` fails with \"ModuleNotFoundError: No module named 'django'\". Use `source .venv/bin/activate && python3` instead.",
  },
  {
    name: "the virtual environment's python has pytest",
    calls: [
      fails("python3 -m pytest -q", "/usr/bin/python3: No module named pytest"),
      works(".venv/bin/python -m pytest -q"),
    ],
    lesson:
      '`python3 -m pytest` fails with "No module named pytest". Use `.venv/bin/python -m pytest` instead.',
  },
  {
    name: "the system's python takes no packages",
    calls: [
      fails("pip install requests", [
        "error: externally-managed-environment",
        "",
        "× This environment is externally managed",
        "╰─> To install Python packages system-wide, try apt install python3-xyz.",
        "note: You can override this, at the risk of breaking your Python installation or OS, by passing --break-system-packages.",
      ]),
      works("python3 -m venv .venv && .venv/bin/pip install requests"),
    ],
    lesson:
      '`pip install` fails with "externally-managed-environment". Use `python3 -m venv .venv && .venv/bin/pip install` instead.',
  },
  {
    name: "the tests need the sources on the path",
    calls: [
      fails("pytest tests/", [
        "==================================== ERRORS ====================================",
        "ImportError while importing test module '/work/app/tests/test_cart.py'.",
        "tests/test_cart.py:1: in <module>",
        "    from shop import cart",
        "E   ModuleNotFoundError: No module named 'shop'",
        "=========================== 1 error in 0.05s ===========================",
      ], 2),
      works("PYTHONPATH=src pytest tests/"),
    ],
    lesson:
      "`pytest` fails with \"ModuleNotFoundError: No module named 'shop'\". Use `PYTHONPATH=src pytest` instead.",
  },
  {
    name: "a module has to be run as a module",
    calls: [
      fails("python3 shop/cli.py", [
        "Traceback (most recent call last):",
        '  File "/work/app/shop/cli.py", line 3, in <module>',
        "    from .cart import Cart",
        "ImportError: attempted relative import with no known parent package",
      ]),
      works("python3 -m shop.cli"),
    ],
    lesson:
      '`python3` fails with "ImportError: attempted relative import with no known parent package". Use `python3 -m shop.cli` instead.',
  },
  {
    name: "pytest has no timeout plugin",
    calls: [
      fails("uv run pytest --timeout=60 tests/", [
        "ERROR: usage: pytest [options] [file_or_dir] [file_or_dir] [...]",
        "pytest: error: unrecognized arguments: --timeout=60",
        "  inifile: /work/app/pyproject.toml",
      ], 4),
      works("uv run pytest tests/"),
    ],
    lesson:
      '`uv run pytest --timeout=60` fails with "unrecognized arguments: --timeout=<n>". Leave out `--timeout=60`.',
  },
  {
    name: "a tool is in an optional group",
    calls: [
      fails("uv run mypy src", [
        "error: Failed to spawn: `mypy`",
        "  Caused by: No such file or directory (os error 2)",
      ], 2),
      works("uv run --extra dev mypy src"),
    ],
    lesson:
      "`uv run mypy` fails with \"Failed to spawn: 'mypy'\". Use `uv run --extra dev mypy` instead.",
  },
  {
    name: "poetry holds the dependencies",
    calls: [
      fails("python scripts/report.py", [
        "Traceback (most recent call last):",
        '  File "/work/app/scripts/report.py", line 1, in <module>',
        "ModuleNotFoundError: No module named 'pandas'",
      ]),
      works("poetry run python scripts/report.py"),
    ],
    lesson:
      "`python` fails with \"ModuleNotFoundError: No module named 'pandas'\". Use `poetry run python` instead.",
  },
  {
    name: "ruff wants a subcommand",
    calls: [
      fails("ruff src/", [
        "error: unrecognized subcommand 'src/'",
        "",
        "Usage: ruff [OPTIONS] <COMMAND>",
      ], 2),
      works("ruff check src/"),
    ],
    lesson: "`ruff` fails with \"unrecognized subcommand 'src/'\". Use `ruff check` instead.",
  },
  {
    name: "gems come through bundler",
    calls: [
      fails(
        "rspec spec/models",
        "Gem::LoadError: You have already activated rspec-core 3.13.0, but your Gemfile requires rspec-core 3.12.2. Prepending `bundle exec` to your command may solve this.",
      ),
      works("bundle exec rspec spec/models"),
    ],
    lesson:
      '`rspec` fails with "Gem::LoadError: You have already activated rspec-core <n>, but your Gemfile requires rspec-core <n>". Use `bundle exec rspec` instead.',
  },
  {
    name: "migrations have to be run first",
    calls: [
      fails("bin/rails test", [
        "Migrations are pending. To resolve this issue, run:",
        "",
        "        bin/rails db:migrate",
      ]),
      works("bin/rails db:migrate"),
      works("bin/rails test"),
    ],
    lesson:
      '`bin/rails test` fails with "Migrations are pending". Run `bin/rails db:migrate` first.',
  },
  {
    name: "mix dependencies have to be fetched",
    calls: [
      fails("mix test", [
        "Unchecked dependencies for environment test:",
        "* jason (Hex package)",
        '  the dependency is not available, run "mix deps.get"',
        "** (Mix) Can't continue due to errors on dependencies",
      ]),
      works("mix deps.get && mix test"),
    ],
    lesson:
      "`mix test` fails with \"the dependency is not available, run 'mix deps.get'\". Run `mix deps.get` first.",
  },
  {
    name: "a lock file belongs to another package manager",
    calls: [
      fails("npm ci", [
        "npm error code EUSAGE",
        "npm error",
        "npm error The `npm ci` command can only install with an existing package-lock.json or",
        "npm error npm-shrinkwrap.json with lockfileVersion >= 1.",
      ]),
      works("yarn install"),
    ],
    lesson:
      "`npm ci` fails with \"The 'npm ci' command can only install with an existing package-lock.json or\". Use `yarn install` instead.",
  },
  {
    name: "peer dependencies conflict",
    calls: [
      fails("npm install", [
        "npm error code ERESOLVE",
        "npm error ERESOLVE unable to resolve dependency tree",
        "npm error Fix the upstream dependency conflict, or retry",
        "npm error this command with --force or --legacy-peer-deps",
      ]),
      works("npm install --legacy-peer-deps"),
    ],
    lesson:
      '`npm install` fails with "ERESOLVE unable to resolve dependency tree". Use `npm install --legacy-peer-deps` instead.',
  },
  {
    name: "settings have to be named",
    calls: [
      fails(
        "pytest",
        "django.core.exceptions.ImproperlyConfigured: Requested setting INSTALLED_APPS, but settings are not configured. You must either define the environment variable DJANGO_SETTINGS_MODULE or call settings.configure()",
      ),
      works("DJANGO_SETTINGS_MODULE=shop.settings pytest"),
    ],
    lesson:
      '`pytest` fails with "django.core.exceptions.ImproperlyConfigured: Requested setting INSTALLED_APPS, but settings are not configured". Use `DJANGO_SETTINGS_MODULE=shop.settings pytest` instead.',
  },
  {
    name: "dependencies are installed in front of the call",
    calls: [
      fails("pnpm lint", [
        "> eslint .",
        "sh: eslint: command not found",
        " ELIFECYCLE  Command failed.",
      ], 127),
      works("pnpm install && pnpm lint"),
    ],
    lesson: '`pnpm lint` fails with "eslint: command not found". Run `pnpm install` first.',
  },
  {
    name: "coverage flags need a plugin",
    calls: [
      fails("python -m pytest --cov=src --cov-report=term -q", [
        "ERROR: usage: __main__.py [options] [file_or_dir]",
        "__main__.py: error: unrecognized arguments: --cov=src --cov-report=term",
      ], 4),
      works("python -m pytest -q"),
    ],
    lesson:
      '`python -m pytest --cov=src --cov-report=term` fails with "unrecognized arguments: --cov=src --cov-report=term". Leave out `--cov=src --cov-report=term`.',
  },
];
