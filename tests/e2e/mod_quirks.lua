-- Makes Prosody's rooms misbehave in ways that other servers have been seen to, by their names.
local jid = require "util.jid";
local st = require "util.stanza";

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

-- Tells the bot to wait, for ever if it explains the rules and otherwise twice for each message.
local tries = {};
module:hook("muc-occupant-groupchat", function (event)
	local stanza = event.stanza;
	if is(event.room, "busy") and jid.node(stanza.attr.from) == "ultra" then
		tries[stanza.attr.id] = (tries[stanza.attr.id] or 0) + 1;
		if tries[stanza.attr.id] <= 2 or stanza:get_child_text("body"):match("^Nine") then
			module:log("warn", "told the bot to wait");
			event.origin.send(st.error_reply(stanza, "wait", "resource-constraint"));
			return true;
		end
	end
end, 20);

-- Forbids links.
module:hook("muc-occupant-groupchat", function (event)
	if is(event.room, "nolinks") and (event.stanza:get_child_text("body") or ""):match("^https:") then
		event.origin.send(st.error_reply(event.stanza, "modify", "policy-violation"));
		return true;
	end
end, 20);

-- Puts the user "far" behind a link between servers that is down for the first two messages. As on
-- a real one, the bounce comes late, and requests to that server fail after it.
local outages, down = 2, false;
local function bounce_later(event)
	local reply = st.error_reply(event.stanza, "wait", "remote-server-timeout");
	module:add_timer(event.stanza.name == "iq" and 0.4 or 0.2, function ()
		down = false;
		event.origin.send(reply);
	end);
	return true;
end
-- Hosts come up in any order, so "localhost" may not exist when this file is loaded.
module:hook_global("server-started", function ()
	module:context("localhost"):hook("pre-message/bare", function (event)
		if event.stanza.attr.to == "far@other.test" and outages > 0 then
			outages, down = outages - 1, true;
			return bounce_later(event);
		end
	end, 100);
	module:context("localhost"):hook("pre-iq/host", function (event)
		if down and event.stanza.attr.to == "other.test" then
			return bounce_later(event);
		end
	end, 100);
end);

-- Keeps back the answer to a self-ping, forgets the bot at its next message, and answers then.
local stale_pong, stale_done;
module:hook("iq/full", function (event)
	if event.stanza.attr.to:match("^stale.*/ultra$") and not stale_done then
		stale_pong = stale_pong or st.reply(event.stanza);
		module:log("warn", "kept back a pong");
		return true;
	end
end, 10);
module:hook("muc-occupant-groupchat", function (event)
	if stale_pong and not stale_done and jid.node(event.stanza.attr.from) == "ultra" then
		stale_done = true;
		event.occupant.role = nil;
		event.room:save_occupant(event.occupant);
		event.origin.send(st.error_reply(event.stanza, "cancel", "not-acceptable"));
		event.origin.send(stale_pong);
		return true;
	end
end, 20);

-- Has the user "early" write to the bot just before its presence counts.
module:hook_global("server-started", function ()
	module:context("localhost"):hook("pre-presence/bare", function (event)
		local session = event.origin;
		if session.username == "ultra" and not session.presence and prosody.bare_sessions["early@localhost"] then
			local _, early = next(prosody.bare_sessions["early@localhost"].sessions);
			prosody.core_process_stanza(early, st.message({ to = "ultra@localhost", type = "chat" }, "play"));
		end
	end, 100);
end);

-- Never answers a ping to the server of the user "unpinged".
module:hook_global("server-started", function ()
	module:context("localhost"):hook("pre-iq/host", function (event)
		if event.stanza.attr.to == "other.test" and prosody.bare_sessions["unpinged@other.test"] then
			return true;
		end
	end, 100);
end);
