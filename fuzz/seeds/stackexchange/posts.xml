<?xml version="1.0" encoding="utf-8"?>
<posts>
  <row Id="1" PostTypeId="1" AcceptedAnswerId="3" CreationDate="2020-01-01T10:00:00.100" OwnerUserId="5" ViewCount="9" Title="A &amp;amp; B" Tags="&lt;usb&gt;&lt;power&gt;" Body="&lt;p&gt;beep&#x0E;beep&lt;/p&gt;" />
  <row Id="2" PostTypeId="1" CreationDate="2020-01-02T10:00:00.100" Title="Other" Tags="|usb|power|" Body="x" OwnerUserId="7" />
  <row Id="3" PostTypeId="2" ParentId="1" CreationDate="2020-01-03T10:00:00.100" OwnerUserId="6" Score="2" Body="Reseat it" />
  <row Id="4" PostTypeId="5" Body="wiki" />
  <row Id="5" PostTypeId="2" ParentId="1" DeletionDate="2021-01-01T00:00:00" Body="spam" />
</posts>