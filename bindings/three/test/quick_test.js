import { runCases } from "./run_cases.js";

runCases(...(process.env.FILES??"casters").split(","));
