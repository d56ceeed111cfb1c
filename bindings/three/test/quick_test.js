import { runCases } from "./run_cases.js";

runCases("casters", "lights", "receivers", "renderer", "fallbacks");
