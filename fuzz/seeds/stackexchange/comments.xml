<?xml version="1.0" encoding="utf-8"?>
<comments>
  <row Id="1" PostId="3" Text="a &lt;b&gt; worked" CreationDate="2020-01-04T10:00:00.100" UserId="5" />
</comments>