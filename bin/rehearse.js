#!/usr/bin/env node
// The command of an install from a git URL. scripts/prepare.mjs fills the folder.
import '../installed/node_modules/@rehearse/cli/bin/rehearse.js';
