+incdir+two
+define+KEY=3
rtl/config.v
rtl/lookup.v
one/mask.v
