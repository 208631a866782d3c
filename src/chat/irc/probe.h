/* --check --connect for an [irc] section. */
#pragma once

#include "chat/chat.h"

gboolean irc_probe(const ConfigSection *section, World *world);
