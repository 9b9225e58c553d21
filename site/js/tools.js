// The script of all other pages, and of SCORM packages.

import { explorer } from "./features/explorer.js";
import { homework } from "./features/homework.js";
import { teach } from "./features/teach.js";
import { openRecord } from "./scorm/record.js";
import { wake } from "./wake.js";

wake([explorer, homework, teach], openRecord);
