// Each game's part of the page. To add one, give it what these have and list it here.

import { blackjack } from "./blackjack/index.js";
import { craps } from "./craps/index.js";
import { poker } from "./poker/index.js";

export const GAMES = { blackjack, craps, poker };
