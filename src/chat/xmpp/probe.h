/* --check --connect for one account. It leaves a running bot and its offline messages alone. */
#pragma once

#include "chat/chat.h"

gboolean probe_account(const ConfigSection *section, World *world);
