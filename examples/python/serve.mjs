// The function engine as a command. It answers each request as engine.py does.
import { serve } from "diffrig";
import { counter } from "./counter.mjs";

await serve(counter);
