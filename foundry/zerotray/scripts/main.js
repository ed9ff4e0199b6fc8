// Registers the tray as a way to fulfil dice, and the settings that say where it is.

import { watchLabels } from "./labels.js";
import { helpStockResolver, METHOD, stopHelping, TrayResolver } from "./resolver.js";

Hooks.once("init", () => {
  CONFIG.Dice.fulfillment.methods[METHOD] = {
    label: "zerotray",
    icon: '<i class="fa-solid fa-camera"></i>',
    interactive: true,
    resolver: TrayResolver,
  };
  game.settings.register("zerotray", "address", {
    name: "The tray's address",
    hint: "On the GM's board, open Links and Discord. Or run “zerotray pair” on the tray.",
    scope: "world",
    config: true,
    type: String,
    default: "",
  });
  game.settings.register("zerotray", "token", {
    name: "The bridge token",
    hint: "It can only ask for dice. Every player can read it, so never put the GM's token here.",
    scope: "world",
    config: true,
    type: String,
    default: "",
  });
});

Hooks.once("ready", watchLabels);
Hooks.on("renderRollResolver", helpStockResolver);
Hooks.on("closeRollResolver", stopHelping);
