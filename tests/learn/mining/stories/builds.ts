/** Lessons about compilers, build tools, containers and scripts. */

import { fails, type Story, works } from "../story.ts";

export const BUILDS: Story[] = [
  {
    name: "cargo has to be told which binary",
    calls: [
      fails("cargo run", [
        "error: `cargo run` could not determine which binary to run. Use the `--bin` option to specify a binary, or the `default-run` manifest key.",
        "available binaries: server, worker",
      ], 101),
      works("cargo run --bin server"),
    ],
    lesson:
      "`cargo run` fails with \"'cargo run' could not determine which binary to run\". Use `cargo run --bin server` instead.",
  },
  {
    name: "a test flag goes after the dashes",
    calls: [
      fails("cargo test --nocapture", [
        "error: unexpected argument '--nocapture' found",
        "",
        "  tip: to pass '--nocapture' as a value, use '-- --nocapture'",
        "",
        "Usage: cargo test [OPTIONS] [TESTNAME] [-- [ARGS]...]",
      ]),
      works("cargo test -- --nocapture"),
    ],
    lesson:
      "`cargo test --nocapture` fails with \"unexpected argument '--nocapture' found\". Move the option, as in `cargo test -- --nocapture`.",
  },
  {
    name: "a cargo plugin is not installed",
    calls: [
      fails("cargo nextest run", [
        "error: no such command: `nextest`",
        "",
        "\tDid you mean `test`?",
      ], 101),
      works("cargo test"),
    ],
    lesson: "`cargo nextest` fails with \"no such command: 'nextest'\". Use `cargo test` instead.",
  },
  {
    name: "a target needs a feature",
    calls: [
      fails("cargo test --test api", [
        "error: target `api` in package `shop` requires the features: `server`",
        'Consider enabling them by passing, e.g., `--features="server"`',
      ], 101),
      works("cargo test --test api --features server"),
    ],
    lesson:
      "`cargo test` fails with \"target '<path>' in package 'shop' requires the features: 'server'\". Use `cargo test --features server` instead.",
  },
  {
    name: "cargo is not on the path",
    calls: [
      fails("cargo build", "bash: cargo: command not found", 127),
      works('export PATH="$HOME/.cargo/bin:$PATH" && cargo build'),
    ],
    lesson:
      '`cargo` fails with "command not found". Use `export PATH="$HOME/.cargo/bin:$PATH" && cargo` instead.',
  },
  {
    name: "go.sum has to be tidied",
    calls: [
      fails("go build ./...", ["go: updates to go.mod needed; to update it:", "\tgo mod tidy"]),
      works("go mod tidy"),
      works("go build ./..."),
    ],
    lesson:
      '`go build` fails with "updates to go.mod needed; to update it". Run `go mod tidy` first.',
  },
  {
    name: "the race detector needs cgo",
    calls: [
      fails(
        "go test -race ./...",
        "go: -race requires cgo; enable cgo by setting CGO_ENABLED=1",
        2,
      ),
      works("CGO_ENABLED=1 go test -race ./..."),
    ],
    lesson:
      '`go test` fails with "-race requires cgo; enable cgo by setting CGO_ENABLED=<n>". Use `CGO_ENABLED=1 go test` instead.',
  },
  {
    name: "a go tool is off the path",
    calls: [
      fails("golangci-lint run", "(eval):1: command not found: golangci-lint", 127),
      works("~/go/bin/golangci-lint run"),
    ],
    lesson: '`golangci-lint` fails with "command not found". Use `~/go/bin/golangci-lint` instead.',
  },
  {
    name: "a make target has another name",
    calls: [
      fails("make test", "make: *** No rule to make target 'test'.  Stop.", 2),
      works("grep -E '^[a-z]+:' Makefile"),
      works("make check"),
    ],
    lesson: "`make test` fails with \"No rule to make target 'test'\". Use `make check` instead.",
  },
  {
    name: "make needs a variable",
    calls: [fails("make", "Makefile:4: *** BOARD is not set.  Stop.", 2), works("make BOARD=pico")],
    lesson: '`make` fails with "BOARD is not set". Use `make BOARD=pico` instead.',
  },
  {
    name: "gradle comes through its wrapper",
    calls: [fails("gradle test", "bash: gradle: command not found", 127), works("./gradlew test")],
    lesson: '`gradle` fails with "command not found". Use `./gradlew` instead.',
  },
  {
    name: "maven needs another JDK",
    calls: [
      fails(
        "mvn -q package",
        "[ERROR] Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:3.11.0:compile (default-compile) on project shop: Fatal error compiling: error: invalid target release: 21 -> [Help 1]",
      ),
      works("JAVA_HOME=/usr/lib/jvm/java-21 mvn -q package"),
    ],
    lesson:
      '`mvn package` fails with "Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:<n>:compile (default-compile) on…". Use `JAVA_HOME=/usr/lib/jvm/java-21 mvn package` instead.',
  },
  {
    name: "the maths library has to be linked",
    calls: [
      fails("gcc main.c -o main", [
        "/usr/bin/ld: /tmp/cckqdEao.o: in function `main':",
        "main.c:(.text+0x1f): undefined reference to `sqrt'",
        "collect2: error: ld returned 1 exit status",
      ]),
      works("gcc main.c -o main -lm"),
    ],
    lesson: "`gcc` fails with \"undefined reference to 'sqrt'\". Use `gcc <path> -lm` instead.",
  },
  {
    name: "compose is a subcommand of docker",
    calls: [
      fails("docker-compose up -d", "zsh: command not found: docker-compose", 127),
      works("docker compose up -d"),
    ],
    lesson:
      '`docker-compose` fails with "command not found". Use `docker compose` instead, as in `docker compose up`.',
  },
  {
    name: "compose is a program of its own",
    calls: [
      fails("docker compose ps", [
        "docker: 'compose' is not a docker command.",
        "See 'docker --help'",
      ]),
      works("docker-compose ps"),
    ],
    lesson:
      "`docker compose ps` fails with \"'compose' is not a docker command\". Use `docker-compose ps` instead.",
  },
  {
    name: "there is no terminal to attach",
    calls: [
      fails('docker exec -it db psql -U app -c "select 1"', "the input device is not a TTY"),
      works('docker exec db psql -U app -c "select 1"'),
    ],
    lesson: '`docker exec -it` fails with "the input device is not a TTY". Leave out `-it`.',
  },
  {
    name: "terraform has to be initialised",
    calls: [
      fails("terraform plan", [
        "╷",
        '│ Error: Backend initialization required, please run "terraform init"',
        "╵",
      ]),
      works("terraform init"),
      works("terraform plan"),
    ],
    lesson:
      "`terraform plan` fails with \"Backend initialization required, please run 'terraform init'\". Run `terraform init` first.",
  },
  {
    name: "a variable has to be set",
    calls: [
      fails("npx prisma migrate status", "Error: Environment variable not found: DATABASE_URL."),
      works("DATABASE_URL=postgres://localhost/dev npx prisma migrate status"),
    ],
    lesson:
      '`npx prisma migrate` fails with "Environment variable not found: DATABASE_URL". Use `DATABASE_URL=postgres://localhost/dev npx prisma migrate` instead.',
  },
  {
    name: "a profile has to be named",
    calls: [
      fails(
        "aws s3 ls",
        'Unable to locate credentials. You can configure credentials by running "aws configure".',
        253,
      ),
      works("aws s3 ls --profile dev"),
    ],
    lesson:
      '`aws s3 ls` fails with "Unable to locate credentials". Use `aws s3 ls --profile dev` instead.',
  },
  {
    name: "a script is not executable",
    calls: [
      fails("./scripts/check.sh", "bash: line 1: ./scripts/check.sh: Permission denied", 126),
      works("bash scripts/check.sh"),
    ],
    lesson:
      '`./scripts/check.sh` fails with "Permission denied". Use `bash scripts/check.sh` instead.',
  },
  {
    name: "a script needs bash",
    calls: [
      fails("sh scripts/setup.sh", "scripts/setup.sh: 3: set: Illegal option -o pipefail", 2),
      works("bash scripts/setup.sh"),
    ],
    lesson:
      '`sh scripts/setup.sh` fails with "set: Illegal option -o pipefail". Use `bash scripts/setup.sh` instead.',
  },
];
