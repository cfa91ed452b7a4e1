import { keepFiltersTrue } from "./home-filters.js";
import { startSeatForm } from "./home-seat.js";
import { showYourTables } from "./home-tables.js";

startSeatForm();
showYourTables();
keepFiltersTrue();
