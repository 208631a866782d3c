-- Makes Prosody's rooms misbehave in ways that other servers have been seen to, by their names.
local jid = require "util.jid";

local function is(room, quirk)
	return room.jid:sub(1, #quirk) == quirk;
end

-- Replays history to someone who asks for none.
module:hook("muc-get-history", function (event)
	if is(event.room, "replay") then
		event.maxchars, event.maxstanzas = nil, nil;
	end
end, 10);

-- Gives the bot another nick than it asks for.
module:hook("presence/full", function (event)
	local attr = event.stanza.attr;
	if attr.to:match("^rewrite.*/ultra$") then
		attr.to = jid.bare(attr.to).."/Ultra Bot";
	end
end, 10);

-- Forgets the bot without telling it, as a restarted remote server does.
module:hook("muc-occupant-groupchat", function (event)
	local room = event.room;
	if event.stanza:get_child_text("body") == "forget the bot" then
		local bot = room:get_occupant_by_nick(room.jid.."/ultra");
		bot.role = nil;
		room:save_occupant(bot);
	end
end, 10);
