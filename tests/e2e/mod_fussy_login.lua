-- Makes Prosody refuse logins as other servers do, as its option fussy_login says.
local base64 = require "util.encodings".base64;
local st = require "util.stanza";

local xmlns = "urn:ietf:params:xml:ns:xmpp-sasl";

local refuses = ({
	-- The first mechanism that a client tries, as ejabberd 23.01 does SCRAM-SHA-1-PLUS over TLS 1.3.
	first = function (session)
		local is_first = not session.has_tried_a_mechanism;
		session.has_tried_a_mechanism = true;
		return is_first;
	end;
	-- A password that SASLprep has changed, as a directory does that compares bytes.
	prepared = function (_, auth)
		return not base64.decode(auth:get_text()):find("²", 1, true);
	end;
})[module:get_option_string("fussy_login")];

module:hook("stanza/" .. xmlns .. ":auth", function (event)
	if refuses(event.origin, event.stanza) then
		module:log("warn", "refused %s", event.stanza.attr.mechanism);
		event.origin.send(st.stanza("failure", { xmlns = xmlns }):tag("not-authorized"));
		return true;
	end
end, 10);
