<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/utttd">
    <file>actions.js</file>
    <file>api.js</file>
    <file>board.js</file>
    <file>cards.js</file>
    <file>describe.js</file>
    <file>dom.js</file>
    <file>game.js</file>
    <file>history.js</file>
    <file>icon.svg</file>
    <file>index.html</file>
    <file>lobby.js</file>
    <file>main.js</file>
    <file>rules.js</file>
    <file>seat.js</file>
    <file>sign_in.js</file>
    <file>style.css</file>
    <file>talk.js</file>
    <file>tournament.js</file>
    <file>waiting.js</file>
    <file>words.js</file>
  </gresource>
</gresources>
