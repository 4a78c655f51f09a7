#!/usr/bin/env bash
# Lints and type-checks the dashboard's scripts. Needs Node, which building never does.
# The tools go to target/web-tools, where the browser tests also find axe-core.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
tools=${CARGO_TARGET_DIR:-$root/target}/web-tools

mkdir -p "$tools"
npm install --prefix "$tools" --save-exact --ignore-scripts --no-audit --no-fund --loglevel error \
  eslint@10.17.0 @eslint/js@10.0.1 globals@17.15.1 typescript@7.1.2 axe-core@4.14.1

# Node looks for the configuration's imports beside the configuration.
cp "$root/web/eslint.config.mjs" "$tools/"
cd "$root/web"
"$tools/node_modules/.bin/eslint" --config "$tools/eslint.config.mjs" --max-warnings 0 assets/scripts
"$tools/node_modules/.bin/tsc" --project .
