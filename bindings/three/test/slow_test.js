// These compile many shaders, or need renderers of their own.
import { runCases } from "./run_cases.js";

runCases("materials", "setups");
