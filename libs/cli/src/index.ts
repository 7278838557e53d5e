export { asksForHelp, type CliOptions, runCli } from './run-cli.js';
