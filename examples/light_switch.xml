<?xml version="1.0" encoding="utf-8"?>
<!--
  verdicts: holds, holds, holds, fails

  A press turns the light on. A second one within 3 time units makes it bright, and a later one
  turns it off. This is the format that UPPAAL's editor saves, with the queries inside.
-->
<nta>
  <declaration>chan press;</declaration>
  <template>
    <name>Light</name>
    <declaration>clock x;  // since it was turned on</declaration>
    <location id="id0" x="0" y="0"><name>off</name></location>
    <location id="id1" x="200" y="0"><name>dim</name></location>
    <location id="id2" x="100" y="150"><name>bright</name></location>
    <init ref="id0"/>
    <transition>
      <source ref="id0"/><target ref="id1"/>
      <label kind="synchronisation">press?</label>
      <label kind="assignment">x = 0</label>
    </transition>
    <transition>
      <source ref="id1"/><target ref="id2"/>
      <label kind="guard">x &lt;= 3</label>
      <label kind="synchronisation">press?</label>
    </transition>
    <transition>
      <source ref="id1"/><target ref="id0"/>
      <label kind="guard">x &gt; 3</label>
      <label kind="synchronisation">press?</label>
      <nail x="100" y="-50"/>
    </transition>
    <transition>
      <source ref="id2"/><target ref="id0"/>
      <label kind="synchronisation">press?</label>
    </transition>
  </template>
  <template>
    <name>User</name>
    <location id="id3" x="0" y="0"><name>about</name></location>
    <init ref="id3"/>
    <transition>
      <source ref="id3"/><target ref="id3"/>
      <label kind="synchronisation">press!</label>
      <nail x="50" y="-50"/><nail x="50" y="50"/>
    </transition>
  </template>
  <system>system Light, User;</system>
  <queries>
    <query>
      <formula>E&lt;&gt; Light.bright</formula>
      <comment>A double press works.</comment>
    </query>
    <query>
      <formula>A[] not deadlock</formula>
      <comment>The guards leave no moment at which a press is refused.</comment>
    </query>
    <query>
      <formula>E[] not Light.bright</formula>
      <comment>A slow user never sees it bright.</comment>
    </query>
    <query>
      <formula>Light.dim --&gt; Light.off</formula>
      <comment>Fails: the user may leave it on.</comment>
    </query>
  </queries>
</nta>
