// The script of lessons and embeds, whose first picture waits for it. tools.js has the rest.

import { wake } from "./wake.js";

wake();
