import { App } from "./app.ts";
import { complain } from "./views/notices.ts";

new App().start().catch(complain);
